# %% [markdown]
# # 02 · Smoothing and log space
#
# In 1787 and 1788, 85 essays appeared under the pen name "Publius", urging New York to ratify the
# United States Constitution. Alexander Hamilton, James Madison and John Jay wrote these *Federalist
# Papers*. Twelve of them were later claimed for both Hamilton and Madison, and the dispute lasted
# until 1963, when Frederick Mosteller and David Wallace settled it with word counts and Bayes'
# rule. **Who wrote the twelve?**
#
# Your classifier will give its own answer, but first it needs two repairs. It gives most documents
# a probability of 0 because of words that it has not seen, and long documents get 0 for quite
# another reason. By the end you will be able to:
#
# - smooth the counts, so that no known word is impossible, and deal with unknown words;
# - score documents of any length by adding logs;
# - train and run a complete naive Bayes classifier, and choose its one setting honestly;
# - read off which words decided a document, and say when not to trust the result.
#
# Allow about 90 minutes. As always, `hint("log_score")` and `solution("log_score")` are there if
# you get stuck.

# %%
import math  # noqa: F401
from collections import Counter

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import MultinomialNB

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import progress_bar, quiz, show
from coursekit.figures import smoothing as plots

# %% [markdown]
# These functions come from the earlier lessons. You may call them in your answers.

# %%
from coursekit.reference import (
    accuracy,
    class_priors,
    ml_likelihoods,
    sentence_probability,
    tokenize,
    word_counts,
)

# %% [markdown]
# ## 1. Two kinds of zero
#
# Recall that naive Bayes gives each class $c$ the score $P(c) \prod_i P(w_i \mid c)$: its prior,
# times the likelihood of each of the document's tokens. The highest score wins. So far we have
# estimated a word's likelihood by its share of the class's tokens.
#
# Here again are the five training reviews from Jurafsky and Martin's *Speech and Language
# Processing* (3rd edition draft), now with their test review, "predictable with no fun".
#
# **Predict:** which of its four words will get a likelihood of 0, and in which class?

# %%
tiny = [
    ("-", "just plain boring"),
    ("-", "entirely predictable and lacks energy"),
    ("-", "no surprises and very few laughs"),
    ("+", "very powerful"),
    ("+", "the most fun film of the summer"),
]
tiny_labels = [label for label, _ in tiny]
tiny_docs = [tokenize(text) for _, text in tiny]
review = tokenize("predictable with no fun")

tiny_counts = word_counts(tiny_docs, tiny_labels)
print(" ", *(f"{word:>12}" for word in review), "     product")
for label, model in ml_likelihoods(tiny_counts).items():
    row = (f"{model.get(word, 0):12.3f}" for word in review)
    print(label, *row, f"{sentence_probability(review, model):12.3f}")

# %% [markdown]
# Both classes score 0, and there are two different things wrong.
#
# - "With" occurs in *no* training document. It is an **unknown word**. We have learned nothing
#   about it, so it should favour no class. The cure is simple: **ignore it**, as if it were not in
#   the document.
# - "Fun" occurs in training, but never in the negative class. It is **unseen in that class**, as
#   "predictable" and "no" are in the other. That does tell us something, so we must not ignore it.
#   It should count against the class, without ruling the class out.
#
# What separates the two is the **vocabulary** $V$: all the words of the training documents, from
# all the classes together. It is fixed at training time, and new documents never add to it.
#
# ### Exercise 2.1: `build_vocabulary`
#
# Collect the vocabulary as a sorted list. For the five reviews, it should have 20 words.

# %% tags=["exercise"]
from coursekit.reference import build_vocabulary

# %%
check(build_vocabulary)

# %% [markdown]
# Perhaps the zeros are only a problem of toy examples? Here are the real review snippets.
#
# **Predict:** after about 3,000 positive reviews, what share of the vocabulary has the positive
# class still never used?

# %%
vocabulary_of = working(build_vocabulary)
reviews = datasets.load("snippets")
train_docs = [tokenize(text) for text in reviews.train.docs]
vocabulary = vocabulary_of(train_docs)
positive_counts = word_counts(train_docs, reviews.train.labels)["positive"]

unseen = len(vocabulary) - len(positive_counts)
print(f"{unseen:,} of {len(vocabulary):,} words ({unseen / len(vocabulary):.0%}) have a count of 0")
show(
    plots.count_of_counts(positive_counts, vocabulary),
    alt="The vocabulary's words by their count in the positive class. Counts of 0 and 1 are by "
    "far the commonest, and few words reach 10.",
)

# %% [markdown]
# A third of the vocabulary has a count of 0, and more than another third has a count of 1. This is
# **data sparsity**: a few words are very common, and most are very rare. For a rare word, the
# difference between 0 and 1 is mostly luck. More data does not make the problem go away, because it
# brings new rare words with it.
#
# ## 2. Add a little to every count
#
# Pretend that each class has used every word of the vocabulary $\alpha$ (alpha) more times than it
# really has. These imagined occurrences are called **pseudo-counts**. Then take shares as before.
# There are $|V|$ words, so the class's total grows by $\alpha |V|$:
#
# $$\hat P(w \mid c)
#   = \frac{\text{count}(w, c) + \alpha}{\sum_{w' \in V} \big(\text{count}(w', c) + \alpha\big)}
#   = \frac{\text{count}(w, c) + \alpha}{\alpha |V| + \sum_{w' \in V} \text{count}(w', c)}.$$
#
# This is **add-alpha smoothing**. With $\alpha = 1$ it is also called add-one or **Laplace**
# smoothing. The denominator is the sum of all the numerators, so the likelihoods still add up to 1.
#
# Work the example with $\alpha = 1$. The negative class has 14 tokens, the positive class has 9,
# and $|V| = 20$ for both.
#
# | Word | Counts in $-$, $+$ | $\hat P(w \mid -)$ | $\hat P(w \mid +)$ |
# |---|:-:|:-:|:-:|
# | predictable | 1, 0 | $\dfrac{1+1}{14+20}=\dfrac{2}{34}$ | $\dfrac{0+1}{9+20}=\dfrac{1}{29}$ |
# | no | 1, 0 | $\dfrac{1+1}{14+20}=\dfrac{2}{34}$ | $\dfrac{0+1}{9+20}=\dfrac{1}{29}$ |
# | fun | 0, 1 | $\dfrac{0+1}{14+20}=\dfrac{1}{34}$ | $\dfrac{1+1}{9+20}=\dfrac{2}{29}$ |
#
# Nothing is free. The unseen words' probability was taken from the seen ones: "fun" has dropped
# from $1/9$ to $2/29$ in the positive class. The priors need no smoothing, since every class has at
# least one document. Drop "with", and multiply:
#
# $$\text{score}(-) = \frac{3}{5} \cdot \frac{2 \cdot 2 \cdot 1}{34^3} = \frac{3}{49130}
#   \approx 6.106 \times 10^{-5},$$
#
# $$\text{score}(+) = \frac{2}{5} \cdot \frac{1 \cdot 1 \cdot 2}{29^3} = \frac{4}{121945}
#   \approx 3.280 \times 10^{-5}.$$
#
# The verdict is negative, with a posterior of $6.106 / (6.106 + 3.280)$, or about 0.65.
#
# ### Exercise 2.2: `smoothed_likelihoods`
#
# Write the formula for one class, and for any alpha. It will run on 14,000 words later, so do not
# add up the counts afresh for every word.

# %% tags=["exercise"]
from coursekit.reference import smoothed_likelihoods

# %%
check(smoothed_likelihoods)

# %%
vocabulary_of, smooth = working(build_vocabulary, smoothed_likelihoods)
tiny_vocabulary = vocabulary_of(tiny_docs)
known = [word for word in review if word in tiny_vocabulary]

scores = {}
for label, prior in class_priors(tiny_labels).items():
    model = smooth(tiny_counts[label], tiny_vocabulary, 1)
    scores[label] = prior * sentence_probability(known, model)
    print(f"score({label}) = {scores[label]:.3e}")
print(f"P(- | review) = {scores['-'] / sum(scores.values()):.4f}")

# %% [markdown]
# Those are the numbers that we found by hand. Always test a classifier on its scores like this. Its
# label proves little: with two classes, a broken program is right half of the time.

# %% tags=["quiz"]
quiz(
    "We make alpha enormous, say a million. What happens to P(- | review)?",
    [
        (
            "It goes to 0.5",
            False,
            "The words do stop mattering, but one factor of the score is never smoothed.",
        ),
        (
            "It goes to 0.6",
            True,
            "The pseudo-counts drown the real ones, so every likelihood nears 1/20 in both "
            "classes. The words cancel, and the prior of 3/5 is all that is left.",
        ),
        (
            "It goes to 1",
            False,
            "Smoothing makes the classes more alike, not less. Work out one word's likelihood in "
            "each class with alpha at a million.",
        ),
        (
            "It stays at 0.65",
            False,
            "Alpha is added, not multiplied, so it does not cancel. Compare 2/1 with 101/100.",
        ),
    ],
)

# %% [markdown]
# ## 3. The other zero
#
# No likelihood is 0 any more, so no product of them can be. At least, not in mathematics. Let us
# make longer and longer documents by running training reviews together, and find their scores for
# the positive class, whose prior is 0.5.
#
# **Predict:** a Federalist essay has about 2,000 tokens. Roughly how small will its score be?

# %%
smooth = working(smoothed_likelihoods)
positive_model = smooth(positive_counts, vocabulary, 1)
long_text = [word for doc in train_docs[:200] for word in doc]

for length in [10, 50, 80, 100, 2000]:
    product = 0.5 * sentence_probability(long_text[:length], positive_model)
    print(f"{length:5} tokens: {product:.1e}")

# %% [markdown]
# A typical token divides the product by more than a thousand. The smallest positive number that a
# Python float can hold is about $5 \times 10^{-324}$, and anything much below that is silently
# rounded to 0. This is called **underflow**. It takes only a paragraph, and then every class ties
# at 0 again.
#
# The cure is to work in **log space**: to keep the logarithm of the score, and never the score
# itself. Two facts make that work.
#
# 1. The log turns a product into a sum: $\log(ab) = \log a + \log b$.
# 2. The log is increasing, so the class with the highest score also has the highest log score.
#
# $$c_{\text{MAP}} = \arg\max_{c \in C} \Big( \log P(c) + \sum_{i=1}^{N} \log P(w_i \mid c) \Big).$$
#
# All logs in this course are natural, to base $e$. The log of a probability is never above 0, and
# *closer to zero is better*. For our example:
#
# $$\log \text{score}(-) = \log\tfrac{3}{5} + 2 \log\tfrac{2}{34} + \log\tfrac{1}{34}
#   \approx -0.511 - 5.666 - 3.526 \approx -9.70,$$
#
# $$\log \text{score}(+) = \log\tfrac{2}{5} + 2 \log\tfrac{1}{29} + \log\tfrac{2}{29}
#   \approx -0.916 - 6.735 - 2.674 \approx -10.33.$$
#
# The negative class wins, as before.
#
# ### Exercise 2.3: `log_score`
#
# Compute one class's log score. This is also the place where unknown words get ignored. `math.log`
# is the natural log. Loop over the document's tokens, and not over the whole vocabulary: this
# function will score thousands of reviews.

# %% tags=["exercise"]
from coursekit.reference import log_score

# %%
check(log_score)

# %%
score = working(log_score)
lengths = range(0, 201, 5)
products = [0.5 * sentence_probability(long_text[:n], positive_model) for n in lengths]
log_scores = [score(long_text[:n], 0.5, positive_model) for n in lengths]

print(f"Log score of 2,000 tokens: {score(long_text[:2000], 0.5, positive_model):,.0f}")
show(
    plots.underflow(lengths, products, log_scores),
    alt="Log score against document length. Multiplying and adding logs agree until about 100 "
    "tokens. There the product underflows and its dots stop, while the sum of logs carries on.",
)

# %% [markdown]
# The dots and the line are the same quantity, computed in two ways. The dots stop at the dotted
# floor, where the product becomes 0 and no longer has a log. The line goes straight through. Taking
# the log at the end is no cure: you have to take it *before* the factors are combined.
#
# ## 4. The whole classifier
#
# You now have every part. **To train**, from labelled documents and a choice of $\alpha$:
#
# 1. Collect one vocabulary from all the documents.
# 2. Estimate each class's prior, as its share of the documents.
# 3. Count each class's words, and smooth the counts over the whole vocabulary.
#
# **To predict**, for a new document:
#
# 4. Give each class its log score, prior included and unknown words ignored, and name the best.
#
# ### Exercise 2.4: `train_naive_bayes`
#
# Put steps 1 to 3 together. Call the functions that you have, rather than write them again. If one
# of your earlier answers is wrong, the check will say so, and will not charge you for it twice.

# %% tags=["exercise"]
from coursekit.reference import train_naive_bayes

# %%
check(train_naive_bayes)

# %% [markdown]
# ### Exercise 2.5: `predict_class`
#
# Write step 4, for any number of classes.

# %% tags=["exercise"]
from coursekit.reference import predict_class

# %%
check(predict_class)

# %% [markdown]
# ### Explore: alpha
#
# Now you can see what alpha does. The widget trains on the five reviews, and scores "predictable
# with no fun".
#
# **Try:** slide alpha all the way down, and then all the way up. Watch the short bar in each pair.

# %%
train, score = working(train_naive_bayes, log_score)
plots.explore_alpha(train, score, tiny_docs, tiny_labels, review)

# %% [markdown]
# **Notice:** as alpha shrinks, the unseen words' bars vanish, and the model becomes all but certain
# on the strength of five reviews. (The positive class has two unseen words here, and the negative
# class only one.) As alpha grows, every bar approaches $1/|V|$, and the posterior sinks to the
# prior. So alpha says how much to distrust small counts.
#
# ## 5. Choosing alpha on real reviews
#
# A setting that we choose, rather than estimate by counting, is called a **hyperparameter**. We try
# several values, and keep the one with the best accuracy on the dev set. The test set stays shut
# until the choice is made.
#
# **Predict:** which alpha will do best on the *training* reviews? Will the dev reviews agree?

# %%
train, predict = working(train_naive_bayes, predict_class)
dev_docs = [tokenize(text) for text in reviews.dev.docs]
parts = {
    "training": (train_docs[:1000], reviews.train.labels[:1000]),  # a sample, to save time
    "dev": (dev_docs, reviews.dev.labels),
}

alphas = [0.01, 0.1, 0.3, 1, 3, 10, 100]
accuracies = {"training": [], "dev": []}
for alpha in progress_bar(alphas, "Trying alphas"):
    priors, likelihoods = train(train_docs, reviews.train.labels, alpha)
    for name, (docs, labels) in parts.items():
        predicted = [predict(doc, priors, likelihoods) for doc in docs]
        accuracies[name].append(accuracy(labels, predicted))

best_alpha = alphas[np.argmax(accuracies["dev"])]
print("alpha   ", *(f"{alpha:6g}" for alpha in alphas))
for name, row in accuracies.items():
    print(f"{name:8}", *(f"{value:6.1%}" for value in row))
print("Best on dev: alpha =", best_alpha)
show(
    plots.alpha_curves(alphas, accuracies),
    alt="Accuracy against alpha. On training reviews it is highest at the smallest alpha. On dev "
    "reviews it is lower, and rises to a broad peak between 1 and 10 before it falls.",
)

# %% [markdown]
# The training reviews ask for as little smoothing as possible: a word that occurred only once gives
# away the label of the review that it came from. That is overfitting, and it does not carry over to
# new reviews. The dev curve has a peak. To its left the model trusts accidents, and to its right it
# washes out real differences. The peak is broad: with 854 dev reviews, a percentage point is under
# nine reviews, so 1, 3 and 10 are too close to tell apart. Add-one is a sound default.
#
# Our choice is made, so we open the test set. scikit-learn's `MultinomialNB` is the same model.

# %%
train, predict, score = working(train_naive_bayes, predict_class, log_score)
priors, likelihoods = train(train_docs, reviews.train.labels, best_alpha)
test_docs = [tokenize(text) for text in reviews.test.docs]
predicted = [predict(doc, priors, likelihoods) for doc in test_docs]
our_scores = [[score(doc, priors[c], likelihoods[c]) for c in reviews.classes] for doc in test_docs]

vectoriser = CountVectorizer(analyzer=tokenize)
X_train = vectoriser.fit_transform(reviews.train.docs)
X_test = vectoriser.transform(reviews.test.docs)
theirs = MultinomialNB(alpha=best_alpha).fit(X_train, reviews.train.labels)

print(f"Test accuracy:     {accuracy(reviews.test.labels, predicted):.1%}")
print(f"With scikit-learn: {theirs.score(X_test, reviews.test.labels):.1%}")
print("Every log score agrees:", np.allclose(our_scores, theirs.predict_joint_log_proba(X_test)))

# %% [markdown]
# A classifier that had no answer for most reviews now gets three in four right. On the same test
# set in lesson 00, VADER got 64.8%, and our guessed formula for a lexicon got 73.8%. Our 75.5% is
# about three points below the best dev accuracy. Both sets are small samples, so some gap is to be
# expected. The best of several tries also tends to be a lucky one, which is why the test accuracy
# is the one to report.
#
# ### Explore: which words decided?
#
# With two classes, the **odds** are one posterior divided by the other: a posterior of 2/3 is odds
# of 2 to 1. The denominator $P(d)$ cancels, so the odds are also the ratio of the two scores. Their
# log, the **log odds**, is one log score minus the other:
#
# $$\log\frac{P(+ \mid d)}{P(- \mid d)}
#   = \log\frac{P(+)}{P(-)} + \sum_{i=1}^{N} \log\frac{P(w_i \mid +)}{P(w_i \mid -)}.$$
#
# Above 0, the positive class wins. Each token adds a term of its own, the word's **weight**: one
# that is twice as likely in positive reviews adds $\log 2 \approx 0.69$, and one that is half as
# likely takes 0.69 away. Add up a number for each token, and say positive above 0: that is the
# lexicon rule of lesson 00. Naive Bayes is that rule with valences that are derived instead of
# guessed, and a head start for the commoner class.
#
# To get back to a probability, undo the log. Log odds of $z$ are odds of $e^z$ to 1, so the
# posterior is $e^z / (e^z + 1)$.
#
# **Try:** add "the" a few times. Type "dull", and then "dull dull dull". Then try "not bad", and
# write a glowing review that the model calls negative.

# %%
plots.explore_evidence(working(log_score), priors, likelihoods)

# %% [markdown]
# **Notice:** the prior adds nothing here, since the classes are the same size. An unknown word adds
# nothing either, and "the" next to nothing. A repeated word counts in full every time. And "not
# bad" is two complaints in a row: a word's bar is the same whatever its neighbours are.
#
# ## 6. Who wrote the disputed papers?
#
# Nothing in your code is about sentiment. Let the classes be authors, and train on the essays that
# are known to be by Hamilton or by Madison alone. We have each essay as a table of word counts.
# That loses the order of the words, which naive Bayes would ignore anyway.

# %%
papers = datasets.federalist_counts()
table = papers.counts.toarray()  # a row for each essay, and a column for each word

essays = {"Hamilton": [], "Madison": [], "disputed": []}
for author, row in zip(papers.authors, table):
    if author in essays:
        # Write each word out as often as it was counted, to get a list of tokens again.
        essays[author].append(np.repeat(papers.vocabulary, row).tolist())
for author, docs in essays.items():
    print(f"{author:9}{len(docs):3} essays, {sum(map(len, docs)):7,} tokens")
show(
    plots.word_rates(essays, across="upon", up="by"),
    alt="Each essay by its rates of the words upon and by. Hamilton's spread to the right. "
    "Madison's and the disputed essays huddle together on the left, with almost no upon.",
)

# %% [markdown]
# Two plain little words nearly settle it. Hamilton writes "upon" about three times in a thousand
# words, and Madison hardly ever. Madison is fonder of "by". The stars lie among Madison's squares.
# Such **function words**, which carry grammar rather than subject matter, are habits that a writer
# keeps from one topic to the next.
#
# We train two models with $\alpha = 1$. One has the whole vocabulary. The other keeps only the 200
# commonest words, so that all the rest are unknown, and ignored.
#
# **Predict:** which model would you trust more?

# %%
train, score = working(train_naive_bayes, log_score)
known_docs = essays["Hamilton"] + essays["Madison"]
authors = ["Hamilton"] * len(essays["Hamilton"]) + ["Madison"] * len(essays["Madison"])
frequency = Counter(word for doc in known_docs for word in doc)
ranked = sorted(frequency, key=lambda word: (-frequency[word], word))

log_odds = {}
for size in [len(ranked), 200]:
    kept = set(ranked[:size])
    prior_of, model_of = train([[w for w in doc if w in kept] for doc in known_docs], authors, 1)
    madison, hamilton = (
        np.array([score(doc, prior_of[name], model_of[name]) for doc in essays["disputed"]])
        for name in ("Madison", "Hamilton")
    )
    log_odds[f"{size:,} words"] = madison - hamilton
    print(f"With {size:5,} words, Madison gets {np.sum(madison > hamilton)} of the 12")

numbers = [n for n, author in zip(papers.numbers, papers.authors) if author == "disputed"]
show(
    plots.verdicts(numbers, log_odds),
    alt="Log odds for each disputed essay. With the whole vocabulary, ten of the twelve bars "
    "point to Hamilton. With 200 words, all twelve point to Madison.",
)

# %% [markdown]
# The same method and the same essays give opposite answers, and each model is very sure of itself:
# log odds of 20 are odds of nearly 500 million to 1. We must not just pick the answer that we like.
# We need to test the models on essays whose authors we know.
#
# With only 65 of those, we cannot spare a dev set. So we **leave one out**: train on 64, predict
# the remaining one, and do that for each essay in turn. (The list of words stays fixed.) That is a
# lot of training runs, so we hand them to scikit-learn.

# %%
column_of = {word: j for j, word in enumerate(papers.vocabulary)}
names = np.array(papers.authors)
is_known = np.isin(names, ["Hamilton", "Madison"])
y = names[is_known]

print("words   right of 65   Madison's right of 14   disputed to Madison")
for size in progress_bar([50, 200, 1000, len(ranked)], "Leaving one out"):
    X = table[:, [column_of[word] for word in ranked[:size]]]
    right = cross_val_predict(MultinomialNB(), X[is_known], y, cv=LeaveOneOut()) == y
    verdicts = MultinomialNB().fit(X[is_known], y).predict(X[names == "disputed"])
    to_madison = np.sum(verdicts == "Madison")
    print(f"{size:5,}{right.sum():14}{right[y == 'Madison'].sum():24}{to_madison:22}")

# %% [markdown]
# The whole vocabulary fails the test. Its 56 of 65 may sound fair, but always saying "Hamilton"
# would get 51, and it recognises only 5 of Madison's own 14 essays. The smaller vocabularies get 64
# or 65 right, and they give 11 or all 12 of the disputed essays to **Madison**. Mosteller and
# Wallace, who also relied on function words, gave him all 12.
#
# Why does more information do harm? Rare words follow an essay's subject more than its author, and
# their counts are mostly luck. They also make the smoothing heavy, because each one brings a
# pseudo-count. Here is how much of each author's total is imagined.

# %%
for size in [200, len(ranked)]:
    kept = set(ranked[:size])
    for author in ["Hamilton", "Madison"]:
        real = sum(word in kept for doc in essays[author] for word in doc)
        print(f"{size:5,} words, {author:8}: {size / (real + size):5.1%} pseudo-counts")

# %% [markdown]
# We have about a third as much text from Madison, so the same pseudo-counts dilute his real counts
# more. With the whole vocabulary, his common words keep 83% of their probability, and Hamilton's
# keep 93%. Every "the" and "of" then gets a small push towards Hamilton that has nothing to do with
# style, and an essay has more than a thousand tokens of such common words. Smoothing cured the
# zeros, but it is an assumption too, and it weighs most on the class with the least data.

# %% [markdown] tags=["question"]
# ### Written question 2.1: how sure should we be?
#
# A friend trains naive Bayes on the whole vocabulary, and announces: "Hamilton wrote most of the
# disputed papers. The odds are billions to one, and my model uses every word, so it knows more than
# yours." Write a short reply.
#
# (a) Why should such odds not be taken at face value?
#
# (b) Your friend hears that $\alpha = 3$ was best for the film reviews, and switches to it from 1.
# Which way will the verdicts move, and why?
#
# (c) How could the two of you choose between your models, without knowing who wrote the twelve?

# %% [markdown] tags=["model-answer"]
# (a) The odds multiply one ratio for each of about 2,000 tokens, as if each were independent
# evidence. Words on one subject come together, so the same evidence is counted many times, and any
# small bias is multiplied too. Our two models are both nearly certain, and they disagree, so at
# least one of them is certain and wrong.
#
# (b) Further towards Hamilton, who in fact gets all twelve. Both authors get the same
# pseudo-counts, but Madison has far fewer real tokens. Tripling them takes their share from 17% to
# 38% of his total, and from 7% to 18% of Hamilton's. So Madison's likelihoods for common words
# shrink more, and each of those many tokens moves the log odds towards Hamilton. An alpha that
# suits one data set need not suit another.
#
# (c) Test both models on essays of known authorship that they were not trained on, leaving one out
# at a time, and look at each author separately. The whole vocabulary recognises 5 of Madison's 14
# essays, and the 200 commonest words recognise 13.
#
# **Rubric (3 points).** 1 for overconfidence from the independence assumption; 1 for Hamilton,
# because the same pseudo-counts weigh more on the author with less text; 1 for testing on held-out
# known essays.

# %% [markdown]
# ## 7. When to use naive Bayes
#
# **Its strengths:**
#
# - *It is fast and small.* Training is one pass of counting, and the model is one number for each
#   word and class, plus the priors.
# - *It needs little data.* With a small vocabulary, fourteen essays were enough to learn Madison's
#   style.
# - *It shrugs off irrelevant words.* One that is equally likely in all classes adds the same to
#   every score, and cancels. (This needs counts large enough to show that it is equally likely.)
# - *It is good at pooling many clues of similar strength.* Every word has its say, and each is
#   estimated from all the data. A decision tree, which asks about one word at a time and splits the
#   training set at each answer, soon has too few examples left in each branch.
#
# **Its weaknesses:**
#
# - *The independence assumption is too strong.* It cannot read "not bad", and it counts related
#   words as separate clues, so its probabilities are far too confident.
# - *It suffers when the classes are very unequal in size*, as Madison found. The next lesson has a
#   remedy, called complement naive Bayes.

# %% tags=["quiz"]
quiz(
    'The word "riveting" occurs in positive training reviews only, and "zorblax" occurs in none. '
    "What does our classifier do with them in a new review?",
    [
        (
            "It ignores both",
            False,
            '"Riveting" is in the vocabulary, so every class has a likelihood for it. Its absence '
            "from the negative reviews is worth knowing.",
        ),
        (
            "It gives both a smoothed likelihood",
            False,
            "Only the vocabulary's words get a pseudo-count. Giving one to an unknown word would "
            "favour whichever class has the fewest tokens, for no good reason.",
        ),
        (
            'It counts "riveting" in both classes, and ignores "zorblax"',
            True,
            '"Riveting" gets a small likelihood in the negative class and a larger one in the '
            'positive. "Zorblax" is outside the vocabulary, and adds nothing to either score.',
        ),
        (
            'It counts "riveting" in the positive class only, and ignores "zorblax"',
            False,
            "Every log likelihood is negative, so a class that skips a word gains by it. "
            '"Riveting" would then favour the negative class.',
        ),
    ],
)

# %% [markdown]
# ## Recap
#
# - Most words are rare, so many counts are 0. Add-alpha smoothing adds $\alpha$ to each count, and
#   $\alpha |V|$ to each class's total.
# - All the classes share one vocabulary. A word outside it is ignored.
# - Long products underflow, so add logs instead. The winner is the same.
# - Choose alpha, and the size of the vocabulary, on documents that the model was not trained on.
# - The log odds are a sum with a term for each token, so you can see what decided a document. Trust
#   their sign more than their size.
#
# | Notation | Meaning | In code |
# |---|---|---|
# | $V$, $\lvert V \rvert$ | the vocabulary, and its size | `vocabulary`, `len(vocabulary)` |
# | $\text{count}(w, c)$ | the tokens of $w$ in class $c$ | `counts[word]`, for one class |
# | $\alpha$ | the pseudo-count added for each word | `alpha` |
# | $\hat P(c)$ | the estimated prior | `priors[label]` |
# | $\hat P(w \mid c)$ | the smoothed likelihood | `likelihoods[label][word]` |
# | $N$ | the number of tokens in the document | `len(tokens)` |
# | $\log$ | the natural logarithm | `math.log` |
# | $c_{\text{MAP}}$ | the class with the highest posterior | `predict_class` |
#
# Some texts also write $\alpha$ for the strength of a penalty that you will meet in lesson 05. In
# this course, `alpha` always means smoothing.
#
# ## Check and hand in

# %%
progress("02")

# %% [markdown]
# 1. Choose **Kernel → Restart Kernel and Run All Cells**, see that your checks pass, and save.
# 2. In a terminal (**File → New → Terminal**), run `coursekit check 02_smoothing.ipynb`.
# 3. Make sure that you have answered the written question, and hand in `02_smoothing.ipynb`.
