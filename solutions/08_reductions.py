# %% [markdown]
# # 08 · Reductions to binary classifiers
#
# **If your classifier can only say yes or no, can it still choose among ten classes?** Lessons 06
# and 07 gave every class a score and trained all the scores together. There is an older way: ask
# several yes-or-no questions, train an ordinary binary classifier for each, and piece the answers
# together. Solving a problem by turning it into others that you can already solve is called a
# **reduction**. It works with any binary learner, even one that you cannot look inside.
#
# By the end you will be able to
#
# - set up the training problems for one-vs-all, all-vs-all and error-correcting output codes;
# - turn the binary answers into one class, even when they contradict each other;
# - work out how many wrong answers a code can survive;
# - say what each reduction costs, and where it fails.
#
# Allow about 90 minutes. You need binary logistic regression (lessons 04 and 05) and the argmax
# rule (lesson 06). There are $K$ classes, numbered from 0, and $n$ examples. As in lesson 07,
# binary labels are $+1$ for yes and $-1$ for no. If you are stuck, `hint("all_vs_all_vote")` gives
# a nudge, and `solution("all_vs_all_vote")` shows an answer.

# %%
from itertools import combinations, product

import numpy as np
from sklearn import linear_model, multiclass

from coursekit import check, datasets, hint, models, progress, solution, working  # noqa: F401
from coursekit.figures import progress_bar, quiz, show
from coursekit.figures import reductions as plots

# %% [markdown]
# This is the only learner that our reductions will use. It trains logistic regression on labels
# of $\pm 1$, and returns the score $w \cdot x + b$ of each new example. Above 0 means yes, and
# the further from 0, the firmer the answer.


# %%
def binary_scores(X: np.ndarray, signs: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    return models.LogisticRegression(strength=0.1).fit(X, signs).decision_function(X_new)


# %% [markdown]
# Every reduction has to settle two things: **which binary problems to train on**, and **how to
# make one output** from their answers. Before you read on, take a minute to invent one of your
# own for sorting articles into sport, business and politics.
#
# ## 1. One-vs-all
#
# The most direct questions are "is it sport?", "is it business?" and "is it politics?".
# **One-vs-all** (also called one-vs-rest) trains $K$ classifiers. Classifier $k$ sees every
# training example, relabelled $+1$ if it is of class $k$ and $-1$ if it is not.
#
# | Article | Class | Sport? | Business? | Politics? |
# |---|---|---|---|---|
# | "Minister resigns" | 2 politics | −1 | −1 | +1 |
# | "Late goal wins cup" | 0 sport | +1 | −1 | −1 |
# | "Shares slide" | 1 business | −1 | +1 | −1 |
# | "Champion retires" | 0 sport | +1 | −1 | −1 |
#
# Each of the last three columns is a complete set of labels, or **targets**, for one binary
# classifier. The features are the same for all of them.
#
# ### Exercise 8.1: `one_vs_all_targets`
#
# Build that table of targets from the classes.

# %% tags=["exercise"]
from coursekit.reference import one_vs_all_targets

# %%
check(one_vs_all_targets)

# %% [markdown]
# Training is now one call for each column. To see what comes of it, we use made-up points with
# two features, and ask the classifiers about every point of a fine grid over the plane.
#
# The natural output rule is to choose the class whose classifier says yes. **Predict:** the three
# classes below are easy to separate. Will that rule give an answer everywhere?


# %%
def column_scores(X: np.ndarray, targets: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Train a classifier on each column of targets, and return a column of scores for each."""
    return np.column_stack([binary_scores(X, column, X_new) for column in targets.T])


def only_yes(scores: np.ndarray) -> np.ndarray:
    """The class whose classifier says yes, or -1 unless exactly one does."""
    yes = scores > 0
    return np.where(yes.sum(axis=1) == 1, yes @ np.arange(yes.shape[1]), -1)


X, y = plots.clusters("three corners")
grid_scores = column_scores(X, working(one_vs_all_targets)(y, 3), plots.GRID)
n_yes = np.sum(grid_scores > 0, axis=1)
print(f"no yes on {np.mean(n_yes == 0):.0%} of the grid, several on {np.mean(n_yes > 1):.0%}")
show(
    plots.regions(X, y, {"The class that says yes": only_yes(grid_scores)}),
    alt="Three clusters, each in a shaded region. Between the regions are white wedges in which "
    "the classifiers give no single answer.",
)

# %% [markdown]
# In the white areas the rule fails. Each classifier drew its line without consulting the others,
# so there are wedges in which two say yes, and a small patch in the middle where none does.
#
# We threw away too much when we kept only yes and no. The scores $(0.5,\ 2,\ -1)$ hold two yeses,
# but the second is firmer. The scores $(-3,\ -2,\ -0.5)$ hold none, but the third is the most
# hesitant no. One rule covers both cases, and the ordinary one too: **the highest score wins.**
#
# ### Exercise 8.2: `one_vs_all_predict`
#
# Apply that rule to each row of scores.

# %% tags=["exercise"]
from coursekit.reference import one_vs_all_predict

# %%
check(one_vs_all_predict)

# %% [markdown]
# ### Where one-vs-all fails
#
# That fills in the gaps, and the prediction rule is now the same as softmax regression's. The
# difference lies in the training. Softmax asks only that the true class *outscore* the others.
# One-vs-all asks for more: that each class can be cut off from all the rest by one line.
#
# **Predict:** five classes lie in a row, and the middle one is the smallest. Which classifier has
# the hardest job?

# %%
X, y = plots.clusters("five in a row")
targets, highest = working(one_vs_all_targets)(y, 5), working(one_vs_all_predict)
together = models.LogisticRegression(strength=0.1).fit(X, y)  # softmax, for comparison

scores = column_scores(X, targets, X)
answers = highest(scores)
for k in range(5):
    claimed, won = np.sum(scores[y == k, k] > 0), np.sum(answers[y == k] == k)
    print(f"class {k}: of {np.sum(y == k)} points, says yes to {claimed:2} and wins {won:2}")
print(f"softmax gets {np.sum(together.predict(X) == y)} of the {len(y)} right")

on_grid = highest(column_scores(X, targets, plots.GRID))
show(
    plots.regions(X, y, {"One-vs-all": on_grid, "Softmax": together.predict(plots.GRID)}),
    alt="Five clusters in a row. One-vs-all gives the middle cluster no region at all; "
    "softmax gives each cluster a stripe.",
)

# %% [markdown]
# No line has an inner class on one side and both of its neighbours on the other. The best that the
# three inner classifiers can do is to say no even to their own points. Their scores are fairly
# flat, at a level set by how common the class is. Classes 1 and 3 get by as the least firm no.
# Class 2 is rarer, so its no is firmer than theirs even on its own points, and it is never
# predicted. Softmax uses linear scores too, and finds all five stripes. So good linear scores
# exist, but separate training does not find them.
#
# There are two more weaknesses. Each binary problem is imbalanced, in the sense of lesson 03: with
# 100 classes of equal size, 99% of its targets are no. And nothing in training makes the scores
# comparable, so a classifier that happens to give large scores wins more than its share.
#
# ## 2. All-vs-all
#
# Neighbours in that row are easy to tell apart when nobody else is in the way. **All-vs-all**
# (also called one-vs-one) trains a classifier for each *pair* of classes, on the examples of those
# two classes alone. Each of $K$ classes has $K - 1$ partners, and that counts every pair twice, so
# there are
#
# $$P = \frac{K(K-1)}{2}$$
#
# classifiers, which grows as $K^2$. We list the pairs as `combinations` does, and label the first
# class of each pair $+1$. We will call the score for a pair its **margin**: it says by how much
# the first class beats the second. Unlike lesson 07's margin, it does not involve the true label.


# %%
def pair_margins(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Train a classifier on each pair of classes, and return a column of margins for each."""
    columns = []
    for first, second in combinations(range(y.max() + 1), 2):
        rows = (y == first) | (y == second)
        columns.append(binary_scores(X[rows], np.where(y[rows] == first, 1, -1), X_new))
    return np.column_stack(columns)


print("the pairs of four classes:", *combinations(range(4), 2))

# %% [markdown]
# Here are the six margins for one article, with four classes.
#
# | Pair | (0, 1) | (0, 2) | (0, 3) | (1, 2) | (1, 3) | (2, 3) |
# |---|---|---|---|---|---|---|
# | Margin | −0.5 | 2 | 1 | −1 | 0.5 | −3 |
# | Winner | 1 | 0 | 0 | 2 | 1 | 3 |

# %%
sections = ["sport", "business", "politics", "tech"]
article = np.array([[-0.5, 2, 1, -1, 0.5, -3]])  # a batch of one example
show(
    plots.contests(article[0], sections),
    alt="Six arrows among four classes. Sport beats politics and tech, business beats sport and "
    "tech, politics beats business, and tech beats politics.",
)

# %% [markdown]
# Follow the arrows: business beats sport, sport beats politics, and politics beats business.
# Classifiers that were trained apart need not agree on any ranking. Besides, whatever the true
# class is, three of these six have never seen it. The sport-or-tech classifier must call a
# business article one or the other. How would you pick a winner? Football suggests two ways.
#
# ### A league: the vote
#
# Play every contest, give the winner one vote, and choose the class with the most. Our article's
# tally is 2, 2, 1 and 1. Votes are small whole numbers, so ties are a real possibility, and we need
# a rule: the lowest class wins. The output is 0, sport.
#
# Why can we ignore the classifiers that never saw the true class? If the $K - 1$ that did see it
# are all right, it gets $K - 1$ votes. Every other class has lost at least once, and so has at
# most $K - 2$, whatever the rest say.
#
# ### Exercise 8.3: `all_vs_all_vote`
#
# Count the votes for each example. `combinations` is already imported.

# %% tags=["exercise"]
from coursekit.reference import all_vs_all_vote

# %%
check(all_vs_all_vote)

# %% [markdown]
# ### A cup: the tournament
#
# Or play a knockout. Line the classes up in order and let neighbours play, 0 against 1 and 2
# against 3. The losers leave, and the winners play again in the same way until one is left. When
# the number in a round is odd, the last class has a **bye**: it goes through without playing.
#
# For our article, 1 beats 0 and 3 beats 2. In the final, the margin of the pair (1, 3) is 0.5, so
# the output is 1, business. The same margins have given another answer.
#
# A tournament cannot end in a tie, and it is cheap. Each match removes one class, so it needs only
# $K - 1$ of the classifiers for any one example. But one wrong result knocks the true class out,
# and the answer can depend on who meets whom. Our function is handed all the margins, to keep it
# simple; a real system would compute each only when that match is played.
#
# ### Exercise 8.4: `all_vs_all_tournament`
#
# Play the knockout for each example. Try five classes on paper first: who has a bye, and when?

# %% tags=["exercise"]
from coursekit.reference import all_vs_all_tournament

# %%
check(all_vs_all_tournament)

# %% [markdown]
# Only the signs of the margins matter to either scheme, and six signs can fall in $2^6 = 64$ ways.
# That is few enough to try them all.

# %%
vote, tournament = working(all_vs_all_vote, all_vs_all_tournament)
print("vote:      ", sections[int(vote(article, 4)[0])])
print("tournament:", sections[int(tournament(article, 4)[0])])

outcomes = np.array(list(product([1, -1], repeat=6)))
agree = np.sum(vote(outcomes, 4) == tournament(outcomes, 4))
print(f"the two schemes agree on {agree} of the {len(outcomes)} possible outcomes")

# %% tags=["quiz"]
quiz(
    "For some example, class 2 wins every contest that it takes part in. Which scheme outputs 2?",
    [
        ("Only the vote", False, "To leave a tournament a class has to lose, and 2 never does."),
        ("Only the tournament", False, "Class 2 has K - 1 votes. Can another class have as many?"),
        ("Both", True, "It is never knocked out, and every other class has lost a vote to it."),
        ("It depends on the other contests", False, "They settle only who comes second."),
    ],
)

# %% [markdown] tags=["question"]
# ### Written question 8.1: prediction schemes for all-vs-all
#
# Describe two different prediction schemes for all-vs-all in your own words, and say how many
# classifiers each consults for one example. Apply both to the margins $(1,\ 1,\ -0.5,\ 4,\ 3,\ -1)$
# for four classes. Then invent a third scheme, and give one advantage and one drawback of it.

# %% [markdown] tags=["model-answer"]
# **Vote.** Every pair's winner gets one vote and the class with most votes is the output, with
# ties going to the lowest class. It consults all $K(K-1)/2$ classifiers. Here the winners are 0,
# 0, 3, 1, 1 and 3, so the tally is 2, 2, 0, 2 and the output is 0.
#
# **Tournament.** Classes play in pairs and the losers leave, until one is left. It consults
# $K - 1$ classifiers. Here 0 beats 1, 3 beats 2, and 3 beats 0 in the final, so the output is 3.
#
# **A third: add up the margins.** Each margin is added to its pair's first class and subtracted
# from its second, and the highest total wins. The totals are 1.5, 6, −6 and −1.5, so the output is
# 1. This uses the classifiers' confidence and almost never ties. But one large margin from a
# classifier that never saw the true class can outweigh several right answers.
#
# **Rubric (3 points).** 1 for each of two distinct schemes, with its cost and its output on these
# margins; 1 for any workable third scheme with a true advantage and drawback.

# %% [markdown]
# ## 3. Error-correcting output codes
#
# A question can be about any group of classes: "is it either sport or politics?". Choose $L$ such
# questions, and write down each class's right answers as a row of $\pm 1$. That row is the class's
# **codeword**, each entry is a **bit**, and the $K \times L$ table is a **code**. We train one
# classifier for each column. An example's target is the bit that its class has in that column.
#
# One-vs-all is the code with a single $+1$ in each row and column. It is not the shortest: two
# questions have four combinations of answers, enough for four classes. At the other extreme we can
# ask every question there is. Swapping yes and no gives the same question, so let class 0 always
# answer yes. The others can answer in $2^{K-1}$ ways, and one of those, all yes, asks nothing.


# %%
def every_split(n_classes: int) -> np.ndarray:
    """The code with a column for each way of dividing the classes into two groups."""
    columns = [(1, *others) for others in product([-1, 1], repeat=n_classes - 1)]
    return np.transpose(columns[:-1])  # the last is all +1


codes = {
    "shortest": np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]),
    "one-vs-all": working(one_vs_all_targets)(np.arange(4), 4),
    "every split": every_split(4),
}
show(
    plots.codewords(codes, sections),
    alt="Three codes for four classes, as tables of plus and minus signs with 2, 4 and 7 columns.",
)

# %% [markdown]
# Read a row to get a codeword, and a column to get a binary problem. With the shortest code, every
# combination of answers is some class's codeword, so one wrong bit silently gives a wrong class.
# The seven-bit code has room to spare: of 128 combinations, only four are codewords. If the
# answers match none of them we know that something went wrong, and can choose the *nearest*. This
# is **decoding**, and the method is called **error-correcting output codes** (ECOC).
#
# The **Hamming distance** between two rows of bits is the number of positions where they differ.
# Suppose that a business article gets the answers below. Bit 2 is wrong.
#
# | | 0 | 1 | 2 | 3 | 4 | 5 | 6 | Distance |
# |---|---|---|---|---|---|---|---|---|
# | *received* | − | − | + | − | + | + | + | |
# | sport | + | + | + | + | + | + | + | 3 |
# | business | − | − | − | − | + | + | + | **1** |
# | politics | − | − | + | + | − | − | + | 3 |
# | tech | − | + | − | + | − | + | − | 5 |
#
# Business is still the nearest. The other six classifiers have overruled the one that erred.
#
# ### Exercise 8.5: `ecoc_decode`
#
# Find the nearest codeword for each row of bits.

# %% tags=["exercise"]
from coursekit.reference import ecoc_decode

# %%
check(ecoc_decode)

# %% [markdown]
# **Try.** The widget opens on that example. Untick bit 2, and flip any other single bit, for any
# class. Can you make the decoder go wrong? Then choose business and flip exactly two: bits 0 and
# 1, and after that bits 0 and 4. Last, flip 0, 1 and 2.

# %%
plots.explore_bits(working(ecoc_decode), codes["every split"], sections)

# %% [markdown]
# **Notice.** One flip is always repaired. Two can leave the bits exactly halfway between two
# codewords, and then the tie rule decides, rightly or wrongly. Three can carry them nearer to a
# wrong codeword than to the right one.
#
# A code is as weak as its closest pair of codewords. Their Hamming distance is the **code
# distance**, $d$. Flipping $t$ bits takes you $t$ away from the true codeword. Each flip brings you
# at most one step closer to any other codeword, so you are still at least $d - t$ from all of
# those. Decoding is therefore sure to be right as long as
#
# $$t < d - t.$$
#
# ### Exercise 8.6: `code_distance`
#
# Find $d$, and the largest number of wrong bits that is sure to be corrected. Try an even $d$ by
# hand before you trust your formula.

# %% tags=["exercise"]
from coursekit.reference import code_distance

# %%
check(code_distance)

# %%
measure = working(code_distance)
for name, code in {**codes, "every split, 5 classes": every_split(5)}.items():
    distance, corrected = measure(code)
    print(f"{name:<22} {code.shape[1]:2} bits, distance {distance}, corrects {corrected}")

# %% [markdown]
# One-vs-all has distance 2, however many classes there are, so it cannot promise to repair even
# one wrong answer. That is the white area of our first figure, seen from another side.

# %% tags=["quiz"]
quiz(
    "A code has 20 bits and distance 6. How many wrong bits is it sure to correct?",
    [
        ("2", True, "You are then 2 from the true codeword, and at least 4 from any other."),
        ("3", False, "Three flips can land exactly halfway between two codewords: a tie."),
        ("5", False, "Five wrong bits are sure to be noticed, but may be 1 from a wrong codeword."),
        ("9", False, "Length alone promises nothing. The closest pair of codewords decides."),
    ],
)

# %% [markdown] tags=["question"]
# ### Written question 8.2: constructing the output
#
# For each of the three reductions, say how you construct one output from the binary classifiers'
# answers. For each, give a small example in which the answers, read as plain yes and no, do not
# point to one class, and say what your rule does with it.

# %% [markdown] tags=["model-answer"]
# **One-vs-all.** Output the class whose classifier has the highest score. The scores
# $(1,\ 3,\ -2)$ contain two yeses; the rule takes the firmer, class 1. It works in the same way
# when all say no. It assumes that the separate classifiers' scores are comparable.
#
# **All-vs-all.** Give each pair's winner a vote and output the class with the most (or play a
# knockout). If 0 beats 1, 1 beats 2 and 2 beats 0, each has one vote. A tie rule has to decide:
# ours outputs the lowest class, 0.
#
# **Output codes.** Put the answers in a row, and output the class whose codeword is nearest in
# Hamming distance. With the codewords $+++$ and $---$, the answers $-+-$ match neither. They are 2
# from the first and 1 from the second, so the output is class 1.
#
# **Rubric (3 points).** 1 for each reduction: half for a rule that always gives one class, and
# half for a conflicting example that the rule resolves correctly.

# %% [markdown]
# ## 4. Side by side
#
# Here are all the methods in one function, built from your exercises. `code[y]` looks up each
# training example's codeword, which makes a table of targets just like one-vs-all's.
#
# **Try.** For each layout, go through the methods. Which ones cope with the row of five? What
# happens to the class in the middle? On three corners, compare output codes with one-vs-all.

# %%
targets_of, highest = working(one_vs_all_targets, one_vs_all_predict)
vote, tournament = working(all_vs_all_vote, all_vs_all_tournament)
decode = working(ecoc_decode)


def every_method(
    X: np.ndarray, y: np.ndarray, X_new: np.ndarray, code: np.ndarray | None = None
) -> dict[str, np.ndarray]:
    n_classes = int(y.max()) + 1
    code = every_split(n_classes) if code is None else code
    scores = column_scores(X, targets_of(y, n_classes), X_new)
    margins = pair_margins(X, y, X_new)
    bits = np.where(column_scores(X, code[y], X_new) > 0, 1, -1)
    return {
        "one-vs-all": highest(scores),
        "one-vs-all, only yes": only_yes(scores),
        "all-vs-all, vote": vote(margins, n_classes),
        "all-vs-all, tournament": tournament(margins, n_classes),
        "output codes": decode(bits, code),
        "softmax": models.LogisticRegression(strength=0.1).fit(X, y).predict(X_new),
    }


plots.explore_regions(every_method)

# %% [markdown]
# **Notice.** All-vs-all copes with every layout, because any two clusters can be separated by a
# line. Its two schemes draw the same regions here. Under "only yes" a class that is hemmed in by
# others loses all of its points. Output codes lose nearly all of them too, because no line can
# answer a question such as "0, 2 or 4?" in the row. And with three classes every split is
# one class against the rest, so the code is just one-vs-all with its scores thrown away: the white
# wedges all go to the tie rule.
#
# What does each method cost? Suppose that the $n$ training examples are spread evenly.
#
# | | Classifiers | Examples for each | Examples in all | Consulted to predict |
# |---|---|---|---|---|
# | One-vs-all | $K$ | $n$ | $Kn$ | $K$ |
# | All-vs-all | $K(K-1)/2$ | $2n/K$ | $(K-1)\,n$ | all (vote), $K - 1$ (tournament) |
# | Output codes | $L$, at least $\log_2 K$ | $n$ | $Ln$ | $L$ |
#
# All-vs-all has many classifiers, but each has little data, so in all it trains on fewer examples
# than one-vs-all. Its price is memory, and the risk of overfitting those small training sets. A
# voice assistant with 150 commands would need 11,175 weight vectors in place of 150.
#
# ## 5. Real data
#
# Now every multiclass method of the course meets the digits and the news. The news has five
# classes, so its code has all 15 splits. Ten digits have 511, so we take 40 of them at random. The
# last two rows are scikit-learn's own reductions, around its own logistic regression with the same
# penalty as ours. The SVM, the hidden layer and naive Bayes have their default settings.
#
# **Predict:** a news article has 1,000 features here, and a digit has 64. On which will the
# choice of reduction matter more?

# %%
digits, news = datasets.load("digits"), datasets.load("news")
bag = models.BagOfWords(binary=True, max_words=1000).fit(news.train.docs)
words, test_words = bag.transform(news.train.docs), bag.transform(news.test.docs)
digit_code = every_split(10)[:, np.random.RandomState(0).permutation(511)[:40]]
tasks = {
    "digits": (digits.train.docs / 16, digits.train.y, digits.test.docs / 16, digits.test.y),
    "news": (words, news.train.y, test_words, news.test.y),
}
their_learner = linear_model.LogisticRegression(tol=1e-8, max_iter=1000)
# Our strength of 0.1 is alpha=0.2 from scikit-learn 1.10 on, and C=5 in earlier versions.
their_learner.set_params(**({"alpha": 0.2} if hasattr(their_learner, "alpha") else {"C": 5}))
others = {
    "multiclass SVM": models.MulticlassSVM(),
    "one hidden layer": models.HiddenLayerClassifier(),
    "naive Bayes": models.NaiveBayes(),
    "scikit-learn one-vs-rest": multiclass.OneVsRestClassifier(their_learner),
    "scikit-learn one-vs-one": multiclass.OneVsOneClassifier(their_learner),
}

accuracy = {}
for task, (X, y, X_test, y_test) in progress_bar(tasks.items(), "Training"):
    answers = every_method(X, y, X_test, digit_code if task == "digits" else None)
    answers |= {name: model.fit(X, y).predict(X_test) for name, model in others.items()}
    accuracy[task] = {name: np.mean(answer == y_test) for name, answer in answers.items()}

print(f"{'test accuracy':<25} digits   news")
for name in answers:
    print(f"{name:<25} {accuracy['digits'][name]:6.3f} {accuracy['news'][name]:6.3f}")
print(f"{'test examples':<25} {len(digits.test.y):6} {len(news.test.y):6}")

# %% [markdown]
# On the news, the reductions that always give an answer are within a few articles of each other,
# and of softmax. With so many features, a linear classifier can answer almost any question about
# the training articles, so it hardly matters which questions we ask.
#
# On the digits it does matter. All-vs-all, with the easiest questions, keeps up with softmax and
# the SVM. One-vs-all is behind them, and the output code is further behind still, although it
# trains four times as many classifiers. On both sets "only yes" is the worst reduction, since every
# example left without an answer counts as an error. scikit-learn's one-vs-rest and one-vs-one score
# the same as our one-vs-all and vote.
#
# Do not read much into the last digit: one example is worth about 0.003. The SVM does worse on the
# news than it did in lesson 07, where it had more words, scaled features and another penalty. Those
# choices can matter as much as the method.
#
# ### Why don't the codes win?
#
# The guarantee is about the *number* of wrong bits. It helps most when classifiers go wrong
# independently, so that their errors are spread thinly over the examples. We can test that. Keep
# each classifier's number of errors on the digits, but deal them out to examples at random, and
# decode again.
#
# We can also stop throwing the scores away. **Soft decoding** multiplies each classifier's score by
# the codeword's bit and adds up, so that a firm answer counts for more than a hesitant one.

# %%
decode, highest = working(ecoc_decode, one_vs_all_predict)
distance, corrected = working(code_distance)(digit_code)

X, y, X_test, y_test = tasks["digits"]
scores = column_scores(X, digit_code[y], X_test)
bits, right_bits = np.where(scores > 0, 1, -1), digit_code[y_test]
wrong = bits != right_bits
rng = np.random.RandomState(0)
dealt = np.column_stack([rng.permutation(column) for column in wrong.T])
dealt_bits = np.where(dealt, -right_bits, right_bits)

print(f"distance {distance}, so {corrected} wrong bits are sure to be corrected")
print(f"the average digit has {wrong.sum(axis=1).mean():.1f} wrong bits")
for name, errors in {"really": wrong, "if dealt at random": dealt}.items():
    print(f"more than {corrected} wrong, {name}: {np.mean(errors.sum(axis=1) > corrected):.0%}")

lengths = [10, 15, 20, 30, 40]
curves = {"Hamming decoding": [], "soft decoding": [], "errors dealt at random": []}
for length in lengths:
    code = digit_code[:, :length]
    decoded = [
        decode(bits[:, :length], code),
        highest(scores[:, :length] @ code.T),
        decode(dealt_bits[:, :length], code),
    ]
    for curve, answer in zip(curves.values(), decoded):
        curve.append(np.mean(answer == y_test))
show(
    plots.accuracy_by_length(lengths, curves, accuracy["digits"]["one-vs-all"]),
    alt="Accuracy on digits rises with the length of the code. With errors dealt at random it "
    "reaches 1; with the real errors it stays below one-vs-all.",
)

# %% [markdown]
# Soft decoding gains a little at every length, but neither decoder catches up with one-vs-all.
# Longer codes do help, and with errors dealt at random they would be all but perfect. Real errors
# come in bunches: a badly written digit fools many classifiers at once, since they all look at the
# same pixels. Also, a question such as "0, 3, 4 or 7?" is harder for a linear classifier than "is
# it a 7?", so there are more errors to repair. Codes pay best with a learner that is flexible
# enough to answer odd questions.
#
# In practice, train the scores together when you can. When all you have is a binary learner, start
# with one-vs-all, and try all-vs-all if classes are hard to cut off from the rest.
# `coursekit.models` has `OneVsAll`, `AllVsAll` and `OutputCodes`, which take any binary learner.
#
# ## Recap
#
# - A reduction chooses binary problems to train on, and a rule that makes one output from answers
#   that may conflict.
# - One-vs-all trains $K$ classifiers and takes the highest score. It struggles when a class cannot
#   be separated from the rest as a whole.
# - All-vs-all trains one classifier for each pair, and holds a vote or a tournament.
# - Output codes train one classifier for each bit, and take the nearest codeword. Distance $d$
#   corrects any number of wrong bits below $d / 2$, but real errors are not independent.
# - Softmax and the multiclass SVM need no reduction: their classes compete during training.
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $K$, $n$ | `n_classes`, `len(y)` | The numbers of classes and of examples |
# | | `targets` | Binary labels of $\pm 1$, with a column for each classifier |
# | $P$ | `margins.shape[1]` | The number of pairs, $K(K-1)/2$ |
# | | `margins` | $(n, P)$ scores; above 0 favours the pair's first class |
# | $L$ | `length` | The number of bits in a codeword |
# | | `code`, `bits` | The $(K, L)$ codewords; the $(n, L)$ answers, as $\pm 1$ |
# | $d$ | `distance` | The smallest Hamming distance between two codewords |
# | $t$ | | A number of wrong bits |

# %%
progress("08")

# %% [markdown]
# ## Check and hand in
#
# Choose **Kernel → Restart Kernel and Run All Cells**, and save. In a JupyterLab terminal, run
# `coursekit check 08_reductions.ipynb` to see your score. Make sure that you have answered both
# written questions, and hand in the `.ipynb` file.
