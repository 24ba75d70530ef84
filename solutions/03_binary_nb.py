# %% [markdown]
# # 03 · Binary and complement naive Bayes
#
# A reviewer writes "great" five times. Is that five times the evidence of writing it once? The
# classifier of lesson 02 thinks so. It is also blind to a spammer's SHOUTING, and when one class
# has far fewer examples than the rest, it can stop predicting that class altogether.
#
# All three faults have the same kind of cure. **What happens if we keep naive Bayes, and change
# only what it counts?**
#
# By the end you will be able to:
#
# - build binary naive Bayes, and say when and why it helps;
# - feed naive Bayes with features that are not words;
# - use precision, recall and F1 to see failures that accuracy hides;
# - explain why unequal classes hurt, and build complement naive Bayes to soften the harm.
#
# Allow about 90 minutes. The first cell imports the functions of lessons 00 to 02 that we need, and
# you may call them in your answers.

# %%
import math
import zlib

import numpy as np

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import binary_nb as plots
from coursekit.figures import progress_bar, quiz, show
from coursekit.models import BagOfWords, NaiveBayes
from coursekit.reference import (
    accuracy,
    class_priors,
    log_score,
    predict_class,
    smoothed_likelihoods,
    tokenize,
    word_counts,
)

# %% [markdown]
# ## 1. One word, counted three times
#
# Recall the classifier. It gives each class $c$ a log score for the document $w_1, \ldots, w_N$,
# and picks the highest:
#
# $$\log \text{score}(c) = \log P(c) + \sum_{i=1}^{N} \log P(w_i \mid c), \qquad
# P(w \mid c) = \frac{\text{count}(w, c) + \alpha}{T_c + \alpha |V|}.$$
#
# Here $T_c$ is the total of all the counts of class $c$, $V$ is the vocabulary and $\alpha$ is the
# smoothing amount. This version, in which every occurrence counts, is called **multinomial** naive
# Bayes.
#
# We are going to vary the counts, so here are two helpers that start from them. `smooth` turns
# counts into likelihoods. `chance_of` turns log scores back into a posterior, by undoing the logs
# and dividing by the sum. That would underflow on a long document, so it first subtracts the best
# log score from them all. Doing so divides every score by the same number, and leaves their shares
# as they were.

# %%
Table = dict[str, dict[str, float]]  # {label: {word: number}}


def smooth(counts: Table, alpha: float = 1) -> Table:
    """Each label's add-alpha likelihoods, over the words of all the labels."""
    vocabulary = sorted(set().union(*counts.values()))
    return {label: smoothed_likelihoods(counts[label], vocabulary, alpha) for label in counts}


def chance_of(label: str, tokens: list[str], priors: dict[str, float], likelihoods: Table) -> float:
    """The posterior, P(label | tokens)."""
    scores = {c: log_score(tokens, priors[c], likelihoods[c]) for c in priors}
    weights = {c: math.exp(score - max(scores.values())) for c, score in scores.items()}
    return weights[label] / sum(weights.values())


# %% [markdown]
# We train on four tiny reviews, from Jurafsky and Martin's *Speech and Language Processing* (3rd
# edition draft). The test review is ours: someone liked one thing, said so three times, and hated
# the rest.
#
# **Predict:** which class wins?

# %%
four_docs = [
    tokenize("it was pathetic the worst part was the boxing scenes"),
    tokenize("no plot twists or great scenes"),
    tokenize("and satire and great plot twists"),
    tokenize("great scenes great film"),
]
four_labels = ["-", "-", "+", "+"]
priors = class_priors(four_labels)
full_counts = word_counts(four_docs, four_labels)

review = tokenize("Great, great, great music. Pathetic story, worst ending.")
print(f"P(+ | review) = {chance_of('+', review, priors, smooth(full_counts)):.2f}")

# %% [markdown]
# Follow that by hand. There are 16 word types, 10 positive tokens and 16 negative ones, so with
# $\alpha = 1$ the denominators are 26 and 32. "Music", "story" and "ending" are unknown and drop
# out, and the equal priors cancel. The odds, $P(+ \mid d)$ divided by $P(- \mid d)$, get one factor
# from each remaining token:
#
# $$\underbrace{\left(\frac{4/26}{2/32}\right)^3}_{\text{great, three times}} \times
# \underbrace{\left(\frac{1/26}{2/32}\right)^2}_{\text{pathetic, worst}}
# = 2.46^3 \times 0.615^2 \approx 5.6.$$
#
# Odds of 5.6 to 1 are a probability of $5.6 / 6.6 = 0.85$. One word has outvoted two by being said
# three times. The independence assumption is to blame: the model takes each "great" for a fresh
# witness, when it is the same witness repeating itself.
#
# Real text does this all the time. Here are long film reviews from IMDb (Maas et al. 2011),
# labelled by their own authors' star ratings. Of the reviews that use a word at all, how many use
# it again? We compare that with what would happen if every token were drawn independently, at the
# word's overall rate.

# %%
reviews = datasets.load("reviews")
print(reviews)
negative = [text for text, y in zip(reviews.train.docs, reviews.train.labels) if y == "negative"]
sample = [tokenize(text) for text in negative[:3000]]
show(
    plots.repeats(sample, ["the", "bad", "funny", "horror", "zombie", "vampire"]),
    alt="Among the negative reviews that use a word, the share that use it again. For 'zombie' "
    "and 'vampire' it is over ten times what independence predicts.",
)

# %% [markdown]
# These reviews are all of one class, so naive Bayes claims that each pair of bars should match.
# For "the" they do. But a first "zombie" is a rare event, while a second is hardly a surprise: we
# are reading about a zombie film. Words come in bursts. For sentiment, *whether* a word occurs
# tells us a lot, and how often it occurs adds much less.
#
# ## 2. Binary naive Bayes
#
# So count each word at most once **per document**. This is called **clipping** the counts at 1, or
# binarising them, and the classifier is **binary naive Bayes**. (The name refers to the counts. It
# works with any number of classes.) The four reviews become:
#
# | Class | Review, with the clipped tokens struck out |
# |---|---|
# | − | it was pathetic the worst part ~~was~~ ~~the~~ boxing scenes |
# | − | no plot twists or great scenes |
# | + | and satire ~~and~~ great plot twists |
# | + | great scenes ~~great~~ film |
#
# ### Exercise 3.1: `clip_document`
#
# Clip one document. It gets a function of its own because we will need it in two places.

# %% tags=["exercise"]
from coursekit.reference import clip_document

# %%
check(clip_document)

# %% tags=["quiz"]
quiz(
    "'Great' occurs 3 times in the positive reviews above. What is its count for + after clipping?",
    [
        (
            "1",
            False,
            "That would be clipping the class. Then a word in a thousand positive reviews would "
            "look the same as a word in one.",
        ),
        (
            "2",
            True,
            "Each of the two positive reviews adds 1. A binary count is the number of the class's "
            "documents that contain the word, so it can be well above 1.",
        ),
        ("3", False, "The last review says it twice, and its second 'great' is dropped."),
    ],
)

# %% [markdown]
# ### Exercise 3.2: `binary_word_counts`
#
# Count the words of each class, as in lesson 01, but letting each document add at most 1 to a
# word. You may call your `clip_document`.

# %% tags=["exercise"]
from coursekit.reference import binary_word_counts

# %%
check(binary_word_counts)

# %%
count_binary = working(binary_word_counts)
binary_counts = count_binary(four_docs, four_labels)
columns = [counts[label] for counts in (full_counts, binary_counts) for label in "+-"]

print(f"{'':<10}{'full +':>10}{'full -':>10}{'binary +':>10}{'binary -':>10}")
for word in sorted(set().union(*four_docs)):
    row = [column.get(word, 0) for column in columns]
    note = "  clipped" if row[:2] != row[2:] else ""
    print(f"{word:<10}" + "".join(f"{count:>10}" for count in row) + note)
print(f"{'total':<10}" + "".join(f"{sum(column.values()):>10}" for column in columns))

# %% [markdown]
# Four words change. "Scenes" keeps its 2 in the negative class, because those two are in different
# reviews. The totals shrink too, to 8 and 14, and it is these clipped totals that go into the
# denominators: $8 + 16 = 24$ and $14 + 16 = 30$. Priors and vocabulary stay as they were.
#
# One step remains, and it is easy to forget: **clip the test document too**. The model has learned
# what it means for a word to be present, so it must be asked about presence. Now the odds are
#
# $$\underbrace{\frac{3/24}{2/30}}_{\text{great, once}} \times
# \underbrace{\left(\frac{1/24}{2/30}\right)^2}_{\text{pathetic, worst}}
# = 1.875 \times 0.625^2 \approx 0.73,$$
#
# which is a probability of $0.73 / 1.73 = 0.42$.

# %%
clip = working(clip_document)
for name, counts, tokens in [
    ("multinomial", full_counts, review),
    ("clipped in training only", binary_counts, review),
    ("binary: clipped in both", binary_counts, clip(review)),
]:
    print(f"{name:<26} P(+ | review) = {chance_of('+', tokens, priors, smooth(counts)):.2f}")

# %% [markdown]
# Only the last line falls below one half and calls the review negative.
#
# You may meet a relative called *Bernoulli* naive Bayes. It also uses presence, but it divides by
# the number of documents, and takes every *absent* word as evidence too. Binary naive Bayes is
# simply the multinomial model, run on clipped documents.
#
# ### Explore: repeat a word
#
# Here both models are trained on the review snippets of lesson 00. The review starts as "A dull,
# predictable mess, though the music is", and the word in the second box, "beautiful", is added to
# its end again and again. The curves show every number of repeats, and the slider picks one to read
# off.
#
# **Try:** find how many times "beautiful" must be said to win over the multinomial model. Then try
# a word that seems neutral, such as "and"; one that is already in the review; and a made-up one.

# %%
clip, count_binary = working(clip_document, binary_word_counts)
snippets = datasets.load("snippets").train
snippet_docs = [tokenize(text) for text in snippets.docs]
snippet_priors = class_priors(snippets.labels)
multinomial = smooth(word_counts(snippet_docs, snippets.labels))
binary = smooth(count_binary(snippet_docs, snippets.labels))

plots.explore_repeats(
    lambda tokens: chance_of("positive", tokens, snippet_priors, multinomial),
    lambda tokens: chance_of("positive", clip(tokens), snippet_priors, binary),
)

# %% [markdown]
# **Notice:** the binary line moves once at most. The multinomial model multiplies its odds by the
# same factor at every repeat, so any word that leans one way, however slightly, would in the end
# make it certain. An unknown word moves neither.
#
# ### Does it help?
#
# A one-sentence snippet seldom repeats a word that matters, so the fair trial is on the long
# reviews. For speed we use the course's library. `BagOfWords` turns texts into a matrix with a row
# of counts for each, and `NaiveBayes` is our classifier for such a matrix: `fit` trains it, and
# `score` gives its accuracy. `.y` holds a part's labels as the numbers 0 and 1. scikit-learn's
# `MultinomialNB` runs beside it, and we clip for it with `X > 0`, which turns every count above 0
# into `True`, or 1.

# %%
from sklearn.naive_bayes import MultinomialNB

bag = BagOfWords()
X_train = bag.fit_transform(reviews.train.docs)
X_dev, X_test = map(bag.transform, progress_bar([reviews.dev.docs, reviews.test.docs], "Counting"))
print(f"Clipping removes {1 - (X_train > 0).sum() / X_train.sum():.0%} of the training tokens.\n")

print(f"{'':<13}{'dev':>7}{'test':>7}{'test, scikit-learn':>20}")
for name, clipped in [("multinomial", False), ("binary", True)]:
    ours = NaiveBayes(binary=clipped).fit(X_train, reviews.train.y)
    theirs = MultinomialNB().fit(X_train > 0 if clipped else X_train, reviews.train.y)
    print(
        f"{name:<13}{ours.score(X_dev, reviews.dev.y):>7.1%}"
        f"{ours.score(X_test, reviews.test.y):>7.1%}"
        f"{theirs.score(X_test > 0 if clipped else X_test, reviews.test.y):>20.1%}"
    )

# %% [markdown]
# We threw away two tokens in five and gained about one point, on the dev set and again on the test
# set. That is a modest gain, but it is free. It is not a law: when the task is to find a topic,
# ten mentions of "goal" may really say more than one. Let the dev set decide.
#
# ## 3. Features that are not words
#
# Nothing in Bayes' rule says that the evidence must be words. A **feature** is anything that we
# can measure about a document. With features $f_1, \ldots, f_{M}$, the naive assumption reads
#
# $$P(d \mid c) = P(f_1 \mid c) \, P(f_2 \mid c) \cdots P(f_{M} \mid c),$$
#
# and we estimate each factor by counting, as before. Spam filters depend on this, because spammers
# change their spelling precisely to defeat word counts. Features that have proved useful include:
#
# | Where | Feature |
# |---|---|
# | Header | The sender's address; the hour and the day of the week on which it was sent |
# | Subject line | Words in capitals; words that mix letters and digits; the longest word's length |
# | Links | The number of web addresses (URLs), and of different ones |
# | Body | Its length; the variety of its characters; how well it compresses |
#
# Why compression? A compressor such as zlib or bz2 saves space by finding repetition. So the
# **compression ratio**, size after divided by size before, is low for a text that says the same
# thing over and over. A short, varied text can even come out above 1, because the format adds a few
# bytes of its own. No formula suggests such features. They come from knowing the field.
#
# A compressor works on bytes, not characters. `encode` turns a string into its bytes in UTF-8, the
# usual encoding, in which a plain English letter takes one byte and "é" takes two.

# %%
for text in ["buy now " * 12, "See you at the café"]:
    data = text.encode("utf-8")
    change = "shrinks" if len(zlib.compress(data)) < len(data) else "grows"
    print(f"{len(text)} characters are {len(data)} bytes. Compressed, it {change}.")

# %% [markdown]
# ### Exercise 3.3: `message_features`
#
# Measure four of the features in the table. Work on the raw text: `tokenize` would destroy the very
# capitals and punctuation that we are after. By hand, "WIN ca5h NOW! Www.win.example" has four
# words: two in capitals, one that mixes letters and digits, and one URL.

# %% tags=["exercise"]
from coursekit.reference import message_features

# %%
check(message_features)

# %% [markdown]
# These ten messages were made up for this lesson, so they illustrate the method and prove nothing
# about real mail.

# %%
spam = [
    "WIN a FREE phone NOW at www.prize.example",
    "Ch3ap m3ds, no prescription: http://pills.example http://meds.example",
    "URGENT your acc0unt is LOCKED, go to https://bank.example",
    "buy now " * 12,
    "HOT deal! " * 10 + "Only 4u",
]
ham = [
    "Are you free for lunch today?",
    "I am running late, see you at the station",
    "The notes for Friday are at https://course.example",
    "Can you call me when you get home?",
    "Thanks for the book, we meet in room B12",
]
messages, message_labels = spam + ham, ["spam"] * 5 + ["ham"] * 5

measure = working(message_features)
show(
    plots.features_by_class([measure(text) for text in messages], message_labels),
    alt="Four features of five spam and five ham messages. Ham has at most 1 on each count. "
    "Some spam is far higher, and two spam messages have a very low compression ratio.",
)

# %% [markdown]
# Each mark is a message. No single feature separates the classes: an honest message can hold a
# link, and most spam is not repetitive. But each gives a little evidence, and adding up small
# pieces of evidence is what naive Bayes does well.
#
# Our classifier counts tokens, so we turn each measurement into a yes-or-no question, and write the
# answer as a made-up token. Then we try a new spam message that avoids the training spam's words.

# %%
measure = working(message_features)


def feature_tokens(text: str) -> list[str]:
    found = measure(text)
    return [
        f"SHOUTS={found['capitals'] >= 2}",
        f"LINK={found['urls'] >= 1}",
        f"MIXED={found['mixed'] >= 1}",
        f"REPETITIVE={found['compression'] < 0.5}",
    ]


new_message = "Are you ready for B1G CA5H? See WWW.L0TTO.TEST"
print(feature_tokens(new_message))
for name, describe in [("words", tokenize), ("features", feature_tokens)]:
    model = smooth(word_counts([describe(text) for text in messages], message_labels))
    chance = chance_of("spam", describe(new_message), class_priors(message_labels), model)
    print(f"P(spam) from {name + ':':<10}{chance:.3f}")

# %% [markdown]
# The word model skips "b1g" and "ca5h" as unknown, sees friendly words like "are" and "you", and is
# fooled. To the feature model, the disguise *is* the evidence. A real filter uses both kinds, by
# joining the two lists of tokens. Beware of adding many features that say the same thing, though:
# like the repeated "great", each would be counted as a fresh witness.
#
# ## 4. When accuracy misleads
#
# Classes are **imbalanced** when some are much commoner than others. Suppose that 20 of 1,000
# messages are spam. A filter that calls everything ham is 98% accurate, and useless. To see what
# matters, pick the class that we want to find, call it **positive**, and sort the results into four
# cells. (Positive here means "flagged", and has nothing to do with sentiment.) This table, for a
# second filter, is a **confusion matrix**:
#
# | | Predicted spam | Predicted ham |
# |---|---|---|
# | **Truly spam** | 15 true positives (TP) | 5 false negatives (FN) |
# | **Truly ham** | 15 false positives (FP) | 965 true negatives (TN) |
#
# Its accuracy is $(15 + 965)/1000$: also 98%. Two other questions tell the filters apart.
# **Precision** asks: of the messages that it flagged, what share are spam? **Recall** asks: of the
# spam, what share did it flag?
#
# $$\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}} = \frac{15}{30} = 0.5, \qquad
# \text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}} = \frac{15}{20} = 0.75.$$
#
# Neither involves the huge TN cell, which is what swamps accuracy. Which matters more depends on
# the cost of each error: a spam filter must not bin your job offer, so it needs precision, while
# screening for a disease needs recall.
#
# Either is easy to get alone. Flag everything, and recall is 1; flag only your one surest case, and
# precision probably is. So when one number is wanted, we take their *harmonic* mean, the reciprocal
# of the mean of the reciprocals, called **F1**:
#
# $$F_1 = \frac{2}{\frac{1}{\text{precision}} + \frac{1}{\text{recall}}}
# = \frac{2 \cdot \text{precision} \cdot \text{recall}}{\text{precision} + \text{recall}}
# = \frac{2 \cdot 0.5 \cdot 0.75}{1.25} = 0.6.$$

# %%
show(
    plots.f1_and_mean(precision=0.9),
    alt="With precision at 0.9, the ordinary mean is still 0.45 when recall is 0. F1 falls to 0 "
    "with recall. The two meet where recall equals precision.",
)

# %% [markdown]
# At the left edge is a filter that finds almost nothing. The ordinary mean still awards it 0.45,
# while F1 follows the weaker figure down to 0. A good F1 needs both.
#
# ### Exercise 3.4: `precision_recall_f1`
#
# Compute the three figures for one label. With more than two classes, all the other labels together
# are "negative". The filter that flags nothing has a precision of 0/0; by convention, that is 0.

# %% tags=["exercise"]
from coursekit.reference import precision_recall_f1

# %%
check(precision_recall_f1)

# %%
figures_for = working(precision_recall_f1)
gold = ["spam"] * 20 + ["ham"] * 980
for name, predicted in {
    "flags nothing": ["ham"] * 1000,
    "flags everything": ["spam"] * 1000,
    "the table's filter": ["spam"] * 15 + ["ham"] * 5 + ["spam"] * 15 + ["ham"] * 965,
}.items():
    precision, recall, f1 = figures_for(gold, predicted, "spam")
    print(
        f"{name:<20}accuracy {accuracy(gold, predicted):.2f}   "
        f"precision {precision:.2f}   recall {recall:.2f}   F1 {f1:.2f}"
    )

# %% [markdown]
# Accuracy ties the first filter with the third, and F1 puts them far apart.
#
# ## 5. Naive Bayes on unequal classes
#
# Now we can watch naive Bayes fail. The data is BBC news in five sections (Greene and Cunningham
# 2006). We make the training set lopsided on purpose, with 30 times as many articles in the largest
# section as in the smallest, and leave the dev set as it is.
#
# **Predict:** what happens to the smallest section's recall, and to the largest one's precision?

# %%
news = datasets.load("news")
sections = ["business", "sports", "politics", "tech", "entertainment"]
articles = {section: [] for section in sections}
for text, section in zip(news.train.docs, news.train.labels):
    articles[section].append(tokenize(text))
dev_docs = [tokenize(text) for text in news.dev.docs]


def skewed(ratio: float) -> tuple[list[list[str]], list[str]]:
    """Documents and labels, shrinking from 240 in the first section to 240 / ratio in the last."""
    sizes = {section: round(240 / ratio ** (rank / 4)) for rank, section in enumerate(sections)}
    docs = [tokens for section in sections for tokens in articles[section][: sizes[section]]]
    return docs, [section for section in sections for _ in range(sizes[section])]


def report(predicted: list[str]) -> None:
    print(f"{'':<15}{'trained on':>10}{'precision':>11}{'recall':>8}{'F1':>6}")
    for section in sections:
        precision, recall, f1 = figures_for(news.dev.labels, predicted, section)
        print(f"{section:<15}{labels.count(section):>10}{precision:>11.2f}{recall:>8.2f}{f1:>6.2f}")
    print(f"accuracy {accuracy(news.dev.labels, predicted):.1%}")


figures_for = working(precision_recall_f1)
docs, labels = skewed(30)
news_counts = word_counts(docs, labels)
news_priors, likelihoods = class_priors(labels), smooth(news_counts)
report([predict_class(tokens, news_priors, likelihoods) for tokens in dev_docs])

# %% [markdown]
# Entertainment has vanished: no article is given that label, so its precision is the 0/0 that we
# call 0. The large classes have swallowed the small ones, which shows as high recall and poor
# precision at the top of the table.
#
# The natural suspect is the prior. But it favours business by only $\log 30 \approx 3.4$, once,
# against a sum over hundreds of tokens. The real cause is in the likelihoods. Split the smoothed
# estimate into two parts:
#
# $$\frac{\text{count}(w, c) + \alpha}{T_c + \alpha |V|}
# = (1 - u_c) \, \frac{\text{count}(w, c)}{T_c} + u_c \, \frac{1}{|V|},
# \qquad u_c = \frac{\alpha |V|}{T_c + \alpha |V|}.$$
#
# It is a blend of what the class's data says and a uniform guess, and $u_c$ is the guess's
# share. (To check it, note that $1 - u_c = T_c / (T_c + \alpha |V|)$, and multiply out.) The
# fewer tokens a class has, the larger that share. Let us test both explanations.

# %%
equal = dict.fromkeys(sections, 1 / 5)
predicted = [predict_class(tokens, equal, likelihoods) for tokens in dev_docs]
print(f"With equal priors: accuracy {accuracy(news.dev.labels, predicted):.1%}\n")

n_words = len(likelihoods["business"])
print(f"{'':<15}{'tokens':>8}{'u':>8}{'P(the | c)':>12}")
for section in sections:
    total, the = sum(news_counts[section].values()), likelihoods[section]["the"]
    print(f"{section:<15}{total:>8,}{n_words / (total + n_words):>8.2f}{the:>12.3f}")

# %% [markdown]
# Equal priors hardly help. But the model of entertainment is mostly uniform guess, so it gives far
# too little probability to ordinary words. Look at "the", which says nothing about the topic, and
# yet votes for business over entertainment every time that it occurs.
#
# ## 6. Complement naive Bayes
#
# Rennie and colleagues (2003) turned the question round. We have little text that is entertainment,
# but plenty that is *not*. So for each class $c$, pool the counts of all the other classes: its
# **complement**, written $\bar c$. Smooth them as usual, and choose the class whose complement fits
# the document **worst**:
#
# $$\text{count}(w, \bar c) = \sum_{c' \ne c} \text{count}(w, c'), \qquad
# \hat c = \arg\min_{c \in C} \sum_{i=1}^{N} \log P(w_i \mid \bar c).$$
#
# Here $\arg\min_c$ is the $c$ for which the sum is smallest, and $\hat c$ is the prediction.
# Complements are all large, and much closer in size than the classes are, so smoothing treats them
# more evenly. Like scikit-learn, we leave the prior out.
#
# Here is a case to work by hand, with three words and $\alpha = 1$. The document is "the chip the".
# Sport has 9 tokens, so its likelihoods are $(6+1)/(9+3)$ for "the" and $(0+1)/(9+3)$ for "chip",
# and the other rows go the same way.
#
# | Class | Counts of the, goal, chip | $P(d \mid c)$ |
# |---|:-:|---|
# | business | 8, 0, 1 | $(9/12)^2 \cdot 2/12 = \mathbf{0.094}$ |
# | sport | 6, 3, 0 | $(7/12)^2 \cdot 1/12 = 0.028$ |
# | tech | 1, 0, 2 | $(2/6)^2 \cdot 3/6 = 0.056$ |
#
# Even with equal priors, ordinary naive Bayes says business. The one telling word points to tech,
# but three tokens are too few to show tech how common "the" is. Now replace each row of counts by
# the sum of the other two:
#
# | Complement | Counts of the, goal, chip | $P(d \mid \bar c)$ |
# |---|:-:|---|
# | not business | 7, 3, 2 | $(8/15)^2 \cdot 3/15 = 0.057$ |
# | not sport | 9, 0, 3 | $(10/15)^2 \cdot 4/15 = 0.119$ |
# | not tech | 14, 3, 1 | $(15/21)^2 \cdot 2/21 = \mathbf{0.049}$ |
#
# The three tables now agree much better about "the", so "chip" gets to decide. Complement naive
# Bayes takes the lowest, and says tech: outside tech, hardly anyone says "chip".
#
# ### Exercise 3.5: `complement_counts`
#
# Turn the counts of the first table into those of the second, for any number of classes.

# %% tags=["exercise"]
from coursekit.reference import complement_counts

# %%
check(complement_counts)

# %% [markdown]
# ### Exercise 3.6: `complement_predict`
#
# Given the complements' smoothed likelihoods, choose the label. Remember what lesson 02 showed
# about multiplying the probabilities of a long document.

# %% tags=["exercise"]
from coursekit.reference import complement_predict

# %%
check(complement_predict)

# %%
pool, choose, figures_for = working(complement_counts, complement_predict, precision_recall_f1)
toy = {
    "business": {"the": 8, "chip": 1},
    "sport": {"the": 6, "goal": 3},
    "tech": {"the": 1, "chip": 2},
}
print("the chip the:", choose(["the", "chip", "the"], smooth(pool(toy))), end="\n\n")

complements = smooth(pool(news_counts))
by_complement = [choose(tokens, complements) for tokens in dev_docs]
report(by_complement)

# %% [markdown]
# From the very same articles, accuracy rises by over six points, and the two smallest classes gain
# most. It is only a partial repair: nine entertainment articles in ten are still missed.
# scikit-learn has both the model and the measures, so we can confirm the result.

# %%
from sklearn.metrics import f1_score
from sklearn.naive_bayes import ComplementNB

bag = BagOfWords()
X = bag.fit_transform([" ".join(tokens) for tokens in docs])
theirs = ComplementNB().fit(X, labels).predict(bag.transform(news.dev.docs))
print(f"The same label on {np.sum(theirs == by_complement)} of {len(theirs)} articles")
f1s = f1_score(news.dev.labels, theirs, labels=sections, average=None, zero_division=0)
print("F1 by section:", ", ".join(f"{f1:.2f}" for f1 in f1s))

# %% tags=["quiz"]
quiz(
    "Why did we need five classes? What would complement naive Bayes do with only spam and ham?",
    [
        (
            "Give the opposite label to ordinary naive Bayes.",
            False,
            "There are two reversals, and they cancel: the classes swap tables, and the lowest "
            "score wins in place of the highest.",
        ),
        (
            "Act as ordinary naive Bayes with no prior.",
            True,
            "The complement of spam is ham. So it says spam when ham fits worse than spam does, "
            "which is the ordinary comparison of likelihoods. Nothing is pooled.",
        ),
        (
            "Give the small class a better estimate, from more text.",
            False,
            "That needs several other classes to pool. With two, the same two tables are "
            "estimated from the same text, and only change names.",
        ),
    ],
)

# %% [markdown]
# ### Explore: how much imbalance?
#
# The next cell trains both classifiers at five levels of imbalance.
#
# **Try:** start at 1 to 1 and move right. At what level does each method first miss half of a
# section? Then switch from recall to precision, and see where the lost articles went.

# %%
pool, choose, figures_for = working(complement_counts, complement_predict, precision_recall_f1)
runs = {}
for ratio in progress_bar([1, 3, 6, 12, 30], "Training"):
    run_docs, run_labels = skewed(ratio)
    counts = word_counts(run_docs, run_labels)
    run_priors, own, others = class_priors(run_labels), smooth(counts), smooth(pool(counts))
    predictions = {
        "multinomial": [predict_class(tokens, run_priors, own) for tokens in dev_docs],
        "complement": [choose(tokens, others) for tokens in dev_docs],
    }
    runs[ratio] = run_labels, predictions

plots.explore_imbalance(figures_for, news.dev.labels, runs)

# %% [markdown]
# **Notice:** with equal classes there is little to choose between the two. As the imbalance grows,
# both give way from the smallest class upwards, the multinomial model sooner. The precision of
# business and sports falls with the recall of the small classes: those are the same errors, seen
# from the other side.
#
# ### Or smooth less?
#
# Our diagnosis makes one more prediction. If too much smoothing is the trouble, a smaller $\alpha$
# should help as well. Back at 30 to 1:

# %%
pool, choose = working(complement_counts, complement_predict)
print(f"{'alpha':<7}{'multinomial':>12}{'complement':>12}")
for alpha in progress_bar([1, 0.1, 0.01], "Training"):
    own, others = smooth(news_counts, alpha), smooth(pool(news_counts), alpha)
    first = accuracy(news.dev.labels, [predict_class(doc, news_priors, own) for doc in dev_docs])
    second = accuracy(news.dev.labels, [choose(doc, others) for doc in dev_docs])
    print(f"{alpha:<7}{first:>12.1%}{second:>12.1%}")

# %% [markdown]
# It does: with $\alpha = 0.1$, plain multinomial naive Bayes beats every figure in the complement
# column. Go lower still and lesson 01's trouble creeps back: a word that a class never used counts
# too heavily against it. The complement model gains little, since its tables were never short of
# text. It is one remedy to try, and not always the best. Before you credit a new method with a
# gain, tune the old one on the dev set.

# %% [markdown] tags=["question"]
# ### Written question 3.1: the missing complaints
#
# A help desk sorts its mail into five classes with multinomial naive Bayes and $\alpha = 1$. Legal
# complaints are 1% of the mail, and must not be missed. The classifier is 96% accurate, but finds
# almost none of them. A colleague proposes to make all five priors equal.
#
# (a) Which measure should the desk watch, and what should it watch beside it?
#
# (b) Why are equal priors unlikely to be enough for long messages?
#
# (c) Suggest a better change, and say why it should help.

# %% [markdown] tags=["model-answer"]
# (a) The recall of the legal class, since misses are what is costly, and missing every complaint
# takes only one point off accuracy. Beside it, that class's precision (or F1), because calling
# everything legal would give a perfect recall.
#
# (b) The prior is one term of the score, while the likelihoods add a term for every token. The
# legal class has few tokens, so add-one smoothing makes its model mostly uniform, and it gives
# ordinary words too little probability. That penalty grows with the length of the message, and soon
# outweighs any change of prior.
#
# (c) Complement naive Bayes estimates every table from four classes' text, so the tables are
# smoothed more evenly. A smaller $\alpha$, chosen on dev data, or more legal examples would also
# shrink the uniform share.
#
# **Rubric (3 points).** 1 for recall together with precision or F1; 1 for one prior term against a
# poorly estimated likelihood for every token; 1 for a sound change with its reason.

# %% [markdown]
# ## Recap
#
# - Words come in bursts, so multinomial naive Bayes overcounts repeats. Binary naive Bayes clips
#   each document, in training and at test time. A class's counts can still be above 1.
# - Any measurement can be a feature. Choosing good ones takes knowledge of the field.
# - With imbalanced classes, accuracy hides failure. Look at each class's precision, recall and F1.
# - A small class has a poorly estimated, heavily smoothed model. Complement naive Bayes estimates
#   from all the other classes and picks the worst fit. A well-chosen $\alpha$ matters too.
#
# Every repair here was ours to think of, because naive Bayes only counts, and never looks at its
# own mistakes. Lesson 04 begins a classifier that does.
#
# | Notation | Meaning |
# |---|---|
# | $w_i$, $N$ | Token $i$ of a document; the number of its tokens |
# | $f_j$, $M$ | Feature $j$ of a document; the number of features |
# | $\text{count}(w, c)$, $T_c$ | The count of word $w$ in class $c$, full or clipped; their total |
# | $\alpha$, $u_c$ | The smoothing amount; the uniform share that it gives class $c$ |
# | $\bar c$, $\hat c$ | All the classes but $c$, pooled; the predicted class |
# | TP, FP, FN, TN | True and false positives; false and true negatives |
# | $F_1$ | The harmonic mean of precision and recall |
#
# ## Check and hand in

# %%
progress("03")

# %% [markdown]
# 1. Choose **Kernel → Restart Kernel and Run All Cells**, see that your checks pass, and save.
# 2. In a terminal (**File → New → Terminal**), run `coursekit check 03_binary_nb.ipynb`.
# 3. Make sure that you have answered the written question, and hand in `03_binary_nb.ipynb`.
