# %% [markdown]
# # 01 · Bayes' rule
#
# A review says "the most fun film of the summer". You can tell that its writer was pleased. In the
# last lesson a program learned to tell too, by counting words in labelled examples, but the formula
# that it used was a guess. **How much should one word change your mind, and how do many words add
# up?**
#
# Probability has an exact answer. In this lesson you use it to build the first half of *naive
# Bayes*, a classifier that has been filtering spam since the 1990s. By the end you will be able to:
#
# - use Bayes' rule to turn "how often does this class say that?" into "which class said it?";
# - explain why whole sentences cannot be counted, and what we assume instead;
# - estimate a model of each class from its documents, and make that model write;
# - show exactly how this first version fails on real reviews.
#
# Allow about 75 minutes. Run the cells in order. If an exercise has you stuck, `hint("posterior")`
# gives a nudge (call it again for a stronger one), and `solution("posterior")` shows an answer.

# %%
from collections import Counter

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import bayes_rule as plots
from coursekit.figures import quiz, show
from coursekit.reference import tokenize

# %% [markdown]
# ## 1. Turning a question round
#
# Picture a harsh film site with 100 reviews: 10 positive and 90 negative. The word "fun" appears in
# 60% of the positive ones, and in 20% of the negative ones ("no fun at all"). You pick a review at
# random, and see that it holds "fun".
#
# **Predict:** how likely is it to be positive? Settle on a number before you read on.
#
# "Fun" is three times as common among the positive reviews, so it is tempting to say 75%, or else
# to repeat the 60%. Now count:
#
# | Class | Reviews | Share with "fun" | Reviews with "fun" |
# |---|:-:|:-:|:-:|
# | positive | 10 | 0.6 | 6 |
# | negative | 90 | 0.2 | 18 |
#
# Of the 24 reviews that hold the word, 6 are positive, so the answer is only 6/24 = 0.25. The
# negative reviews seldom say "fun", but there are so many of them that they supply the other 18.
# "What share of positive reviews say fun?" and "what share of reviews that say fun are positive?"
# are different questions.

# %%
show(
    plots.area_diagram(prior=0.1, if_positive=0.6, if_negative=0.2),
    alt="All reviews as a square. The narrow positive column is shaded to a height of 0.6, and "
    "the wide negative column to 0.2. The shaded areas are 0.06 and 0.18.",
)

# %% [markdown]
# The square is all the reviews. A column's *width* is its class's share of them, and the shaded
# *height* is the share of that class which holds "fun". Once you have seen the word, you know that
# your review lies in the shaded part, and nothing else matters any more. The tall thin rectangle
# has an area of 0.06, out of a shaded area of 0.24. That is a quarter again.
#
# ### The rule
#
# Write $c$ for a class and $d$ for the document that we see. $P(d \mid c)$, read "the probability
# of $d$ given $c$", is the probability of $d$ if we look only within class $c$. There are two ways
# to find the probability that the class is $c$ *and* the document is $d$: take the class first, or
# take the document first. They must agree:
#
# $$P(c)\,P(d \mid c) = P(d)\,P(c \mid d).$$
#
# Divide by $P(d)$, and you have **Bayes' rule**:
#
# $$P(c \mid d) = \frac{P(c)\,P(d \mid c)}{P(d)}.$$
#
# | Part | Name | The question it answers | In the picture |
# |---|---|---|---|
# | $P(c)$ | **prior** | How common is the class, before we read anything? | a width |
# | $P(d \mid c)$ | **likelihood** | How readily would this class produce $d$? | a height |
# | $P(d)$ | **evidence** | How probable is $d$, from any class? | all the shading |
# | $P(c \mid d)$ | **posterior** | How probable is the class, given $d$? | a share of the shading |
#
# The evidence needs no estimate of its own. Every document belongs to exactly one class in the set
# of classes $C$, so the shaded area is the sum of the rectangles. With $c'$ running over the
# classes:
#
# $$P(d) = \sum_{c' \in C} P(c')\,P(d \mid c') = 0.1 \times 0.6 + 0.9 \times 0.2 = 0.24.$$
#
# Priors add up to 1 over the classes, and so do posteriors. Likelihoods need not: 0.6 and 0.2 are
# shares of two different wholes.
#
# ### Exercise 1.1: `posterior`
#
# Write Bayes' rule for any number of classes. The arguments are NumPy arrays, with an entry for
# each class. A docstring gives an array's shape in brackets: `(K,)` means one dimension, with $K$
# entries.

# %% tags=["exercise"]
from coursekit.reference import posterior

# %%
check(posterior)

# %% [markdown]
# ### Explore: prior and likelihood
#
# The sliders below set the prior and the two likelihoods of our example. From here on, $+$ and $-$
# are short for the positive and the negative class.
#
# **Try:** make the two likelihoods equal. Then put them back to 0.6 and 0.2, and raise the prior
# until the positive class wins. Last, with the prior at 0.1 again, set them to 0.3 and 0.1.

# %%
plots.explore_posterior(working(posterior))

# %% [markdown]
# **Notice:** with equal likelihoods the posterior is the prior, because the word tells you nothing.
# A word that is three times as common in positive reviews makes "positive" the better bet only when
# the negative reviews are less than three times as many. And halving both likelihoods leaves the
# posterior as it was: only their *ratio* matters. That is lucky, since a whole document's
# likelihood will be tiny.
#
# ## 2. From probabilities to a decision
#
# A classifier has to name one class. To be wrong as seldom as possible, it should name the class
# with the highest posterior. This is the **maximum a posteriori** class, or MAP class. In the
# formula, $\arg\max_c$ means "the $c$ for which this is largest".
#
# $$c_{\text{MAP}} = \arg\max_{c \in C} P(c \mid d)
#   = \arg\max_{c \in C} \frac{P(c)\,P(d \mid c)}{P(d)}
#   = \arg\max_{c \in C} P(c)\,P(d \mid c).$$
#
# The last step drops the denominator. $P(d)$ is the same positive number for every class, and
# dividing by it cannot change which class is ahead: 0.18 beats 0.06 just as 0.75 beats 0.25. We
# call $P(c)\,P(d \mid c)$ the class's **score**. To pick a winner, compare the scores. To say how
# sure you are, divide by their sum.

# %% tags=["quiz"]
quiz(
    "Sport, business and science have priors 0.7, 0.2 and 0.1. An article's likelihoods under "
    "them are 0.01, 0.05 and 0.08. Which is the MAP class?",
    [
        ("Sport", False, "It has the highest prior, but its score is only 0.7 x 0.01 = 0.007."),
        ("Business", True, "The scores are 0.007, 0.010 and 0.008. The product is what counts."),
        ("Science", False, "It has the highest likelihood, but it is rare: 0.1 x 0.08 = 0.008."),
        (
            "We cannot tell without P(d)",
            False,
            "P(d) divides all three scores alike, so it cannot change their order.",
        ),
    ],
)

# %% [markdown]
# ## 3. Why sentences cannot be counted
#
# So far the "document" was one fact: it holds "fun". A real document is a sequence of $N$ tokens,
# $d = w_1, w_2, \dots, w_N$, and we need $P(w_1, \dots, w_N \mid c)$. The obvious estimate is to
# count how many of the class's training documents are exactly that sequence.
#
# Let us see how far that gets on the one-sentence film reviews of the last lesson. We will be
# generous, and look only for short stretches of a new review, anywhere in the training set. The new
# reviews come from the dev set.
#
# **Predict:** what share of their five-word stretches also occur in about 6,000 training reviews?

# %%
reviews = datasets.load("snippets")
train_docs = [tokenize(text) for text in reviews.train.docs]
dev_docs = [tokenize(text) for text in reviews.dev.docs]


def stretches(docs: list[list[str]], length: int) -> list[tuple[str, ...]]:
    """Every run of `length` neighbouring tokens in the documents."""
    return [tuple(doc[i : i + length]) for doc in docs for i in range(len(doc) - length + 1)]


seen_share = {}
for length in range(1, 7):
    seen = set(stretches(train_docs, length))
    seen_share[length] = np.mean([run in seen for run in stretches(dev_docs, length)])

average = np.mean([len(doc) for doc in train_docs])
print(f"{len(train_docs):,} training reviews, of {average:.0f} tokens on average")
print(f"{len(set(stretches(train_docs, 1))):,} different words")
show(
    plots.seen_before(seen_share),
    alt="The share of word sequences in new reviews that were seen in training. It falls from "
    "over nine in ten for single words to almost none for sequences of five or six.",
)

# %% [markdown]
# Single words have mostly been seen before, and sequences of five almost never. The average review
# has 19 tokens. With some 14,000 words to choose from at each position, there are $14{,}000^{19}$
# sequences of that length, which is more than $10^{78}$. No collection of reviews will ever cover
# them. Nearly every new document would get a count of 0 in every class.
#
# ### The naive assumption
#
# Single words are what we *can* count, so we build the likelihood out of those. That takes two
# assumptions.
#
# 1. **Position does not matter.** A word has the same probability wherever it stands. The document
#    is a *bag of words*.
# 2. **Conditional independence.** Once the class is known, one word tells you nothing more about
#    any other.
#
# To see what each one buys, start from the **chain rule** of probability, which assumes nothing. It
# takes the words one at a time, each given those before it, just as we took the class and then the
# document in section 1. For three words:
#
# $$P(w_1, w_2, w_3 \mid c) = P(w_1 \mid c)\;P(w_2 \mid w_1, c)\;P(w_3 \mid w_1, w_2, c).$$
#
# The second assumption lets us strike out the earlier words in each condition. The first lets every
# position share one table of word probabilities. What is left is the **naive Bayes** classifier,
# in which $\prod$ stands for a product, as $\sum$ does for a sum:
#
# $$P(d \mid c) = \prod_{i=1}^{N} P(w_i \mid c), \qquad
#   c_{\text{MAP}} = \arg\max_{c \in C} P(c) \prod_{i=1}^{N} P(w_i \mid c).$$
#
# Each class now needs about 14,000 numbers instead of $10^{78}$.
#
# Mind the word *conditional*. The model does expect "dull" and "boring" to turn up together,
# because the first makes the negative class more probable, and that class favours the second. What
# it denies is any further link *within* a class. That is plainly false: in any class, "special"
# makes "effects" far more likely. Hence the name "naive". We accept it because the probabilities
# can be badly wrong while the right class still comes out ahead.
#
# ## 4. Estimating by counting
#
# We need the priors and the word likelihoods. Here is a training set small enough to do by hand,
# from Jurafsky and Martin's *Speech and Language Processing* (3rd edition draft).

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

# %% [markdown]
# Three of the five documents are negative, so it is natural to estimate $P(-)$ as 3/5. There is a
# principle behind that instinct. If the true value were $p$, these five labels would have the
# probability $p^3 (1-p)^2$. Which $p$ makes what we saw most probable? Set the derivative to zero:
#
# $$3p^2(1-p)^2 - 2p^3(1-p) = 0 \quad\Longrightarrow\quad 3(1-p) = 2p
#   \quad\Longrightarrow\quad p = \tfrac{3}{5}.$$
#
# (We divided by $p^2(1-p)$. That loses only $p = 0$ and $p = 1$, under which our labels would be
# impossible.) Choosing the value that makes the training data most probable is called **maximum
# likelihood** estimation. For draws from a fixed list of outcomes, it always gives each outcome its
# observed share. With $n$ training documents, and a hat to mark an estimate:
#
# $$\hat P(c) = \frac{\text{count}(c)}{n}.$$
#
# ### Exercise 1.2: `class_priors`
#
# Estimate the priors from a list of labels. Do not assume that there are two classes, or what they
# are called.

# %% tags=["exercise"]
from coursekit.reference import class_priors

# %%
check(class_priors)

# %% [markdown]
# For the likelihoods, imagine all the documents of one class joined into one long text. Recall that
# each occurrence of a word is a token, and each distinct word a type: "the most fun film of the
# summer" has 7 tokens of 6 types. We write $\text{count}(w, c)$ for the number of tokens of the
# word $w$ in class $c$. By hand, $\text{count}(\text{the}, +) = 2$,
# $\text{count}(\text{and}, -) = 2$, and "very" has a count of 1 in each class.
#
# ### Exercise 1.3: `word_counts`
#
# Make that table for every class, as a dict of dicts. A `Counter`, imported above, will do for the
# inner ones.

# %% tags=["exercise"]
from coursekit.reference import word_counts

# %%
check(word_counts)

# %% [markdown]
# The maximum likelihood estimate is once again a share: of all the tokens in class $c$, how many
# are the word $w$? With $V$ for the vocabulary, and $w'$ running over its words:
#
# $$\hat P(w \mid c) = \frac{\text{count}(w, c)}{\sum_{w' \in V} \text{count}(w', c)}.$$
#
# The positive class has $2 + 7 = 9$ tokens, so $\hat P(\text{the} \mid +) = 2/9$. The negative
# class has $3 + 5 + 6 = 14$, so $\hat P(\text{and} \mid -) = 2/14$. Unlike the 0.6 of section 1,
# which was a share of *reviews*, these are shares of *tokens*. Within one class they add up to 1
# over the words.
#
# **Predict:** "very" occurs once in each class. Does it favour one of them?
#
# ### Exercise 1.4: `ml_likelihoods`
#
# Turn the table of counts into a table of likelihoods.

# %% tags=["exercise"]
from coursekit.reference import ml_likelihoods

# %%
check(ml_likelihoods)

# %%
estimate_priors, count_words, estimate = working(class_priors, word_counts, ml_likelihoods)
tiny_priors = estimate_priors(tiny_labels)
tiny_models = estimate(count_words(tiny_docs, tiny_labels))

print(f"{'':12}{'+':>7}{'-':>7}")
print(f"{'prior':12}{tiny_priors['+']:7.3f}{tiny_priors['-']:7.3f}")
for word in ["the", "and", "very", "fun", "predictable"]:
    plus, minus = tiny_models["+"].get(word, 0), tiny_models["-"].get(word, 0)
    print(f"{word:12}{plus:7.3f}{minus:7.3f}")

# %% [markdown]
# "Very" favours the positive class, by 1/9 to 1/14: one occurrence is a larger share of a shorter
# text. Look at the zeros as well. They will be back.
#
# ## 5. Each class is a language model
#
# A **language model** gives a probability to any sequence of words. The simplest kind draws every
# word independently from one table, like rolling a loaded die with a word on each face. It is
# called a **unigram** model, a unigram being a single word. That is just what our formula for
# $P(d \mid c)$ does. So naive Bayes keeps one unigram language model for each class, and asks which
# of them would more readily have written the document. (We take the document's length as given, and
# model only which words fill it.)
#
# Here are a few rows of two such models, again from Jurafsky and Martin. The rest of each model's
# probability belongs to words that are not shown.
#
# | Word | Positive model | Negative model |
# |---|---|---|
# | I | 0.1 | 0.2 |
# | love | 0.1 | 0.001 |
# | this | 0.01 | 0.01 |
# | fun | 0.05 | 0.005 |
# | film | 0.1 | 0.1 |

# %% tags=["quiz"]
quiz(
    'Which model gives the higher probability to the sentence "I love this fun film"?',
    [
        (
            "The positive model",
            True,
            'It loses a factor of 2 on "I", but gains 100 on "love" and 10 on "fun". The other '
            "two words are level, so it is 500 times higher.",
        ),
        (
            "The negative model",
            False,
            'It leads on "I", by a factor of 2. But every word is a factor in the product: '
            'compare the rows for "love" and "fun".',
        ),
        (
            "Both give the same",
            False,
            'They agree on "this" and "film", so those two cancel. Multiply out the other three.',
        ),
    ],
)

# %% [markdown]
# ### Exercise 1.5: `sentence_probability`
#
# Compute $\prod_i P(w_i \mid c)$ for one class's model. Read what the docstring says about a word
# that the model lacks, and about a sentence with no words.

# %% tags=["exercise"]
from coursekit.reference import sentence_probability

# %%
check(sentence_probability)

# %%
probability, bayes = working(sentence_probability, posterior)
positive_model = {"i": 0.1, "love": 0.1, "this": 0.01, "fun": 0.05, "film": 0.1}
negative_model = {"i": 0.2, "love": 0.001, "this": 0.01, "fun": 0.005, "film": 0.1}

for text in ["I love this fun film", "film fun this love I"]:
    both = [probability(tokenize(text), model) for model in (positive_model, negative_model)]
    belief = bayes(np.array([0.5, 0.5]), np.array(both))[0]
    print(f"{text}: positive {both[0]:.0e}, negative {both[1]:.0e}, P(+ | d) = {belief:.3f}")

# %% [markdown]
# By hand, $0.1 \times 0.1 \times 0.01 \times 0.05 \times 0.1 = 5 \times 10^{-7}$, which Python
# writes as `5e-07`, and $0.2 \times 0.001 \times 0.01 \times 0.005 \times 0.1 = 10^{-9}$. Both are
# tiny, as any one sentence is among all that could be said. But one is 500 times the other, so with
# equal priors the posterior is $500/501$. The scrambled sentence gets the very same numbers: a
# product does not care about order.
#
# ## 6. Real reviews
#
# Your functions are all that it takes to estimate both models from the training reviews.

# %%
estimate_priors, count_words, estimate = working(class_priors, word_counts, ml_likelihoods)
priors = estimate_priors(reviews.train.labels)
counts = count_words(train_docs, reviews.train.labels)
models = estimate(counts)

for label in reviews.classes:
    print(f"{label}: prior {priors[label]:.2f}, {sum(counts[label].values()):,} tokens")
common_words = ["the", "a", "and", "of", "to", "is", "in", "that"]
telling_words = ["too", "bad", "dull", "boring", "good", "best", "fun", "wonderful"]
show(
    plots.word_likelihoods(models, {"the commonest": common_words, "opinions": telling_words}),
    alt="Likelihoods under each class. The commonest words are about as likely in both. Opinion "
    "words are far rarer, but most of them are several times as likely in one class.",
)

# %% [markdown]
# Compare the two horizontal scales. The commonest words have the largest likelihoods, but their
# bars come in fairly even pairs, so each does little to the ratio of the scores. The opinion words
# are much rarer, and lopsided. Nobody told the program that "dull" is a complaint. It also found
# what a hand-made word list would miss: "too" is strongly negative (too long, too slow), while
# "good" is close to neutral.
#
# scikit-learn calls this model `MultinomialNB`, after the multinomial distribution, which describes
# the counts from many rolls of one die. It learns from a matrix `X` that has each review's bag of
# words as a row, and with `alpha=0` (the next lesson explains that setting) it makes the same
# estimates as yours. It stores their logs, so we undo those with `exp`.

# %%
vectoriser = CountVectorizer(analyzer=tokenize)
X = vectoriser.fit_transform(reviews.train.docs)
with np.errstate(divide="ignore"):  # it takes the log of 0 for a word that a class never uses
    theirs = np.exp(MultinomialNB(alpha=0).fit(X, reviews.train.labels).feature_log_prob_)

words = vectoriser.get_feature_names_out()
ours = [[models[label].get(word, 0) for word in words] for label in reviews.classes]
print(f"All {theirs.size:,} likelihoods agree:", np.allclose(ours, theirs, rtol=1e-9, atol=0))

# %% [markdown]
# ### Let the models write
#
# A language model can be run forwards. Pick a class, then roll its die once for each word. Naive
# Bayes is called a **generative** classifier because it holds such a recipe for generating
# documents. Real reviews have some words that are not fit for a classroom, so we estimate the dice
# afresh from short lists only: first the 150 commonest words, and then 20 words of opinion.
#
# **Predict:** will the text be grammatical? Will you be able to tell which class wrote it?

# %%
estimate = working(ml_likelihoods)
frequency = Counter(word for doc in train_docs for word in doc)
by_frequency = sorted(frequency, key=lambda word: (-frequency[word], word))
opinions = tokenize(
    "bad best boring charming clever dull engaging fascinating flat fresh fun great mess moving "
    "predictable silly smart solid warm worst"
)

rng = np.random.RandomState(0)
for title, allowed in [("Common words", by_frequency[:150]), ("Opinion words", opinions)]:
    print(f"\n{title}")
    dice = estimate({c: {word: counts[c].get(word, 0) for word in allowed} for c in counts})
    for label in ["positive", "positive", "negative", "negative"]:
        chances = [dice[label].get(word, 0) for word in allowed]
        print(f"  {label}:", *rng.choice(allowed, size=10, p=chances))

# %% [markdown]
# This is what the naive assumption looks like from the inside. There is no grammar, since no word
# knows what came before it. With common words alone, you can hardly tell the classes apart. With
# opinion words the mood comes through, even though the negative model now and then says "fun" or
# "best". As a writer the model is hopeless, but a classifier only has to tell the two moods apart.
#
# ### The catch
#
# Are we ready to classify? Take the test reviews, none of which the models have seen. We leave
# their labels alone, and only check that each class gives each review a probability above zero.
#
# **Predict:** how many of the 1,706 reviews will get exactly 0 from *both* classes?

# %%
probability = working(sentence_probability)
test_docs = [tokenize(text) for text in reviews.test.docs]
zeros = [sum(probability(doc, models[c]) == 0 for c in reviews.classes) for doc in test_docs]

for number, name in [(2, "both classes"), (1, "one class"), (0, "neither class")]:
    print(f"Scored 0 by {name:14}{zeros.count(number):6,} ({zeros.count(number) / len(zeros):.0%})")
show(
    plots.zero_scores([len(doc) for doc in test_docs], zeros),
    alt="Test reviews by length. The longer the review, the more often both classes score it 0. "
    "Of the longest, about nine in ten get two zeros.",
)

# %% [markdown]
# For 69% of the reviews, both scores are 0. Bayes' rule then asks for 0 divided by 0, and we have
# no answer at all. The figure shows that longer reviews fare worse, although they hold more
# clues: every further token is another chance to meet a word that a class never used, and a
# single zero wipes out the whole product.
#
# Even one zero is bad news. Here is a sentence of our own, with each word's count in training.

# %%
probability = working(sentence_probability)
complaint = tokenize("A dull, boring mess, not riveting")
print(f"{'':10}", *(f"{word:>8}" for word in complaint), " probability")
for label in reviews.classes:
    row = (f"{counts[label].get(word, 0):8}" for word in complaint)
    print(f"{label:10}", *row, f"{probability(complaint, models[label]):12.1e}")

# %% [markdown]
# No negative training review happens to say "riveting". So the model holds it *impossible* for a
# negative review to do so, and calls this sentence positive with complete certainty, whatever the
# other words say. Maximum likelihood has mistaken "I have not seen it" for "it cannot happen". The
# next lesson cures that with one small change.

# %% [markdown] tags=["question"]
# ### Written question 1.1: when the posterior is wrong
#
# (a) With equal priors, a model gives some review a posterior of 0.8 for the positive class. You
# then learn that it comes from the harsh site of section 1, where only 10% of reviews are positive.
# Each class writes there just as it does elsewhere. Which part of the model must change, and what
# are the posterior and the MAP class now?
#
# (b) Suppose that "special" and "effects" only ever occur together, as a phrase, and that the
# phrase is three times as likely in a negative review as in a positive one. By what factor should
# seeing it change the ratio of the negative score to the positive score? By what factor does naive
# Bayes change it, and what does that do to the posterior?

# %% [markdown] tags=["model-answer"]
# (a) Only the priors change. With equal priors, a posterior of 0.8 means that the likelihoods are
# in the ratio 4 to 1. The scores are now in the ratio $0.1 \times 4$ to $0.9 \times 1$, so the
# posterior is $0.4/1.3 = 4/13$, about 0.31. The MAP class is negative.
#
# (b) The phrase is one piece of evidence, since its second word adds nothing to its first. It
# should multiply the ratio by 3. Naive Bayes treats the two words as independent given the class,
# and takes a factor of 3 for each, which makes 9. From equal priors it reports 0.9 for the negative
# class, where 0.75 is right. Counting related words as separate evidence makes it overconfident,
# even when it picks the right class.
#
# **Rubric (3 points).** 1 for changing only the priors, and reaching 4/13; 1 for the factors 3 and
# 9; 1 for linking the double count to conditional independence and overconfidence.

# %% [markdown]
# ## Recap
#
# - Bayes' rule: the posterior is the prior times the likelihood, divided by the evidence.
# - The MAP class has the highest prior times likelihood. The evidence is the same for every class,
#   so it can be dropped.
# - Whole sequences are too many to count. Naive Bayes ignores position, and takes words to be
#   independent given the class, which makes each class a unigram language model.
# - Maximum likelihood estimates are shares: of the documents for a prior, and of the class's tokens
#   for a word.
# - A word that a class never used gets probability 0, and takes the whole document with it.
#
# | Notation | Meaning | In code |
# |---|---|---|
# | $c$, $C$ | a class, and the set of all $K$ classes | `label`, `reviews.classes` |
# | $d = w_1, \dots, w_N$ | a document of $N$ tokens | `tokens`, `doc` |
# | $n$ | the number of training documents | `len(labels)` |
# | $V$ | the vocabulary: all the types in the training data | `words` |
# | $P(c)$ | the prior | `priors[label]` |
# | $\text{count}(w, c)$ | the tokens of $w$ in class $c$ | `counts[label][word]` |
# | $P(w \mid c)$ | a word's likelihood | `models[label][word]` |
# | $P(d \mid c)$ | a document's likelihood | `sentence_probability` |
# | $P(c \mid d)$ | the posterior | `posterior` |
# | $\hat P$ | an estimate of $P$ from data | |
#
# Other texts write $m$ for the number of classes, and $K$ for the length of a document.
#
# ## Check and hand in

# %%
progress("01")

# %% [markdown]
# 1. Choose **Kernel → Restart Kernel and Run All Cells**, see that your checks pass, and save.
# 2. In a terminal (**File → New → Terminal**), run `coursekit check 01_bayes_rule.ipynb`.
# 3. Make sure that you have answered the written question, and hand in `01_bayes_rule.ipynb`.
