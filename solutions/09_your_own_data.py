# %% [markdown]
# # 09 · Your own data
#
# **Which model should you use, and how far should anyone believe your answer?** You have now built
# naive Bayes, logistic regression, a support vector machine and more. Each can be made to win on
# some data set, with some split, by some measure. This last lesson is about not fooling yourself,
# and it runs on any labelled text that you care about.
#
# By the end you will be able to
#
# - hold out data fairly, even when a class is rare or there is little data;
# - score a classifier so that rare classes count;
# - compare every model of the course, and test whether the winner's lead could be luck;
# - read a model's errors, and find out what it has learned that it should not have.
#
# Allow about 90 minutes. You need precision, recall and F1 from lesson 03. The models come
# ready-made. If you are stuck, `hint("macro_f1")` gives a nudge, and `solution("macro_f1")` shows
# an answer.

# %%
import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.metrics import f1_score

from coursekit import check, datasets, hint, models, progress, solution, working  # noqa: F401
from coursekit.figures import progress_bar, quiz, show
from coursekit.figures import your_own_data as plots

# %% [markdown]
# ## 1. Choose your data
#
# The first line of the next cell is the only one that you need to change. Work through the lesson
# once on the news articles, then put something else in place of `"news"` and run it all again.
#
# | In place of `"news"` | You get |
# |---|---|
# | `"snippets"`, `"reviews"`, `"digits"` | The other installed sets |
# | `"spam"` | Text messages, about one in eight of them spam (a download) |
# | `"commands"`, `"domains"` | Assistant requests, in 150 intents or 10 domains (a download) |
# | `"federalist"` | The 70 essays with one known author (a download) |
# | `"my_file.csv"` | Your CSV, TSV, Excel or JSON Lines file, with a text and a label in each row |
# | `"my_folder"` | Your folder, which holds one folder of text files for each class |
#
# Put your file beside this notebook. Columns with usual headings, such as *text* and *label*, are
# found for you. Name any others, as in `load("survey.xlsx", text="Answer", label="Mood")`. Aim for
# 50 or more documents in each class. The `limit` takes a sample of a large set, to keep the lesson
# quick; raise it when you have time to wait.

# %%
data = datasets.load("news", limit=3000)
print(data)

# %% [markdown]
# Read that table before you go on. Are the classes the ones you meant? Is one of them rare? Notice,
# too, that duplicates are removed *before* the split. A document with one copy in training and
# another in the test set would reward a model for its memory.
#
# The plan is fixed now, before we have seen any score:
#
# 1. Lock the test set away. Pool the train and dev parts, and do all our trying and looking there.
# 2. Choose the model with the best macro F1 (section 3) on documents held out from that pool.
# 3. Open the test set **once**, to measure that model and compare it with plain naive Bayes.
#
# The digits are not text, so the helper below spells a picture as words: a pixel in row 3 and
# column 4, with 5 units of ink, becomes the word `r3c4` five times. Texts pass through unchanged.


# %%
def as_text(doc: str | np.ndarray) -> str:
    if isinstance(doc, str):
        return doc
    return "".join(f"r{i // 8}c{i % 8} " * int(ink) for i, ink in enumerate(doc))


docs = np.array([as_text(doc) for doc in [*data.train.docs, *data.dev.docs]], dtype=object)
y = np.concatenate([data.train.y, data.dev.y])
K = len(data.classes)
print(f"{len(docs):,} documents in the pool, {len(data.test):,} locked away")

# %% [markdown]
# ## 2. Holding out fairly
#
# Suppose that you have 100 messages, of which 10 are spam, and you hold out 20 at random. You
# expect 2 of them to be spam. **Predict:** in how many splits out of 100 is there no spam at all
# among the 20?

# %%
random = np.random.RandomState(0)
shuffles = [random.permutation(["spam"] * 10 + ["ham"] * 90).tolist() for _ in range(1000)]
at_random = [labels[:20].count("spam") for labels in shuffles]
print(f"no spam held out in {at_random.count(0)} splits of 1,000")

# %% [markdown]
# In about one split in ten, you would judge a spam filter without showing it any spam. The cure
# is to **stratify**: split each class by itself, so that each gives up the same share.
#
# Here is one way. Shuffle the documents, walk through them, and keep a separate count for each
# class. To hold out one in two, take a document whenever its class's count is even:
#
# | Position | 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | Label | a | b | b | a | a |
# | Its class's count | 1 | 1 | **2** | **2** | 3 |
# | Goes to | train | train | held out | held out | train |
#
# ### Exercise 9.1: `stratified_split`
#
# Write that rule for one in `every`. Return positions rather than documents, so that the same split
# can be applied to the texts and to their labels.

# %% tags=["exercise"]
from coursekit.reference import stratified_split

# %%
check(stratified_split)

# %%
split = working(stratified_split)
stratified = [[labels[i] for i in split(labels, 5)[1]].count("spam") for labels in shuffles]
show(
    plots.rare_class_counts(at_random, stratified),
    alt="How many spam messages are held out, over 1,000 shuffles. At random it ranges from none "
    "to six or more; stratified, it is always two.",
)

# %% [markdown]
# The hatched bars are the luck of the draw, and the single solid bar is that luck removed. *Which*
# two spam messages are held out still depends on the shuffle. `datasets.load` stratifies too.
#
# Stratifying does not cure every bad split. If several documents come from one author, product or
# conversation, and your model will meet new ones, keep each such group on one side. If it will be
# used on next year's text, hold out the latest documents rather than a random share.
#
# ## 3. A score in which every class counts
#
# A filter that calls all 100 of those messages ham is 90% accurate, and useless. To see what
# accuracy hides, count the answers in a **confusion matrix** $C$. Its entry $C_{ij}$ is the number
# of documents of true class $i$ that were predicted as class $j$. Here is one for a help desk that
# sorts 100 emails:
#
# | | predicted question | predicted complaint | predicted urgent | row sum |
# |---|---|---|---|---|
# | **true question** | 76 | 4 | 0 | 80 |
# | **true complaint** | 6 | 9 | 0 | 15 |
# | **true urgent** | 2 | 2 | 1 | 5 |
# | column sum | 84 | 15 | 1 | 100 |
#
# The diagonal holds the right answers, 86 in all. The third row holds the bad news: four of the
# five urgent emails were missed.
#
# ### Exercise 9.2: `confusion_matrix`
#
# Build the table of counts, without the sums. Books differ on which way round it goes. Ours has the
# true classes as rows, like scikit-learn's.

# %% tags=["exercise"]
from coursekit.reference import confusion_matrix

# %%
check(confusion_matrix)

# %% [markdown]
# Each class has its own precision and recall. Of the 84 emails predicted to be questions, 76 are,
# so the precision is $P = 76/84$. Of the 80 true questions, 76 were found, so the recall is
# $R = 76/80$. F1 is their harmonic mean, $2PR/(P + R)$, which is high only if both are.
#
# | Class | Precision | Recall | F1 |
# |---|---|---|---|
# | question | 76/84 | 76/80 | 0.927 |
# | complaint | 9/15 | 9/15 | 0.600 |
# | urgent | 1/1 | 1/5 | 0.333 |
#
# There are two ways to make one number of these. **Macro F1** is the plain mean of the last column,
#
# $$\text{macro F1} = \frac{1}{K} \sum_{k=0}^{K-1} F_k = \frac{0.927 + 0.600 + 0.333}{3} = 0.620,$$
#
# so every *class* counts equally. **Micro F1** pools the classes' counts first, so every *document*
# counts equally. When each document has one label, every error is a false alarm for one class and a
# miss for another. The pooled precision and recall are then both 86/100, and micro F1 is just the
# accuracy.
#
# ### Exercise 9.3: `macro_f1`
#
# Take care over a class that is never predicted: its precision is 0/0. That is just the kind of
# class that macro F1 exists to notice, so it must neither crash your function nor be skipped.

# %% tags=["exercise"]
from coursekit.reference import macro_f1

# %%
check(macro_f1)

# %%
macro = working(macro_f1)
help_desk = np.array([[76, 4, 0], [6, 9, 0], [2, 2, 1]])
always_ham = np.array([[90, 0], [10, 0]])
for name, table in {"help desk": help_desk, "always ham": always_ham}.items():
    print(f"{name:<11} accuracy {np.trace(table) / table.sum():.3f}, macro F1 {macro(table):.3f}")

# %% tags=["quiz"]
quiz(
    "The help desk can fix exactly one of its 14 errors. Which fix raises macro F1 the most?",
    [
        (
            "A question that was taken for a complaint",
            False,
            "It helps two classes a little, but one email is a small part of either.",
        ),
        (
            "An urgent email that was taken for a complaint",
            True,
            "One email is a fifth of the urgent class, whose F1 jumps from 0.33 to 0.57. That is "
            "also why macro F1 is noisy when a class has few held-out documents.",
        ),
        (
            "They all raise it equally",
            False,
            "That is true of accuracy, where each document counts once. Macro F1 gives a small "
            "class as much weight as a large one.",
        ),
    ],
)

# %% [markdown]
# ## 4. When there is little data
#
# With 80 documents, holding out a quarter leaves 20 to judge by, and each is worth five points of
# accuracy. **Cross-validation** gets more from the same data. Cut it into $k$ parts, called
# **folds**. Hold out each fold in turn, and train a fresh model on all the others. Every document
# is then predicted once, by a model that never saw it, at the price of training $k$ times.
#
# We make the folds by dealing the positions like cards. With 7 documents and 3 folds:
#
# | Round | Train on | Hold out |
# |---|---|---|
# | first | 1, 2, 4, 5 | 0, 3, 6 |
# | second | 0, 2, 3, 5, 6 | 1, 4 |
# | third | 0, 1, 3, 4, 6 | 2, 5 |
#
# ### Exercise 9.4: `cross_validation_folds`
#
# Write the function that lists the rounds.

# %% tags=["exercise"]
from coursekit.reference import cross_validation_folds

# %%
check(cross_validation_folds)

# %% [markdown]
# Dealing has a bonus: sort the documents by class first, and each class is dealt evenly round the
# folds, so they are stratified for free. The next cell holds out a quarter of the pool if that
# gives at least 300 documents to judge by, and cross-validates if not.

# %%
split, deal = working(stratified_split), working(cross_validation_folds)
train, held = split([data.classes[k] for k in y], 4)
if len(held) >= 300:
    rounds = [(np.array(train), np.array(held))]
else:
    by_class = np.argsort(y, kind="stable")
    folds = deal(len(y), min(5, len(y)))
    rounds = [(by_class[np.array(train)], by_class[np.array(held)]) for train, held in folds]
judged = np.concatenate([held for _, held in rounds])
print(f"rounds: {len(rounds)}; documents held out in all: {len(judged):,}")

# %% [markdown]
# ## 5. Every model, on equal terms
#
# A fair contest gives each model the same documents, the same features and the same amount of
# tuning. Here they all get the counts of the 2,000 commonest words, and no tuning at all: each has
# one ordinary setting. (To tune, enter each model several times, with different settings.) The
# contest also needs a **baseline** that anything useful must beat. Ours, scikit-learn's
# `DummyClassifier`, ignores the text and always answers with the commonest class.
#
# With two classes, the reductions of lesson 08 have nothing to reduce. With very many, two of them
# need too many classifiers for a lesson. They join only when they make sense.

# %%
logistic = models.LogisticRegression(strength=1.0, tol=1e-7)
candidates = {
    "commonest class": DummyClassifier(),
    "naive Bayes": models.NaiveBayes(),
    "binary NB": models.NaiveBayes(binary=True),
    "complement NB": models.NaiveBayes(complement=True),
    "logistic regression": logistic,
    "SVM": models.MulticlassSVM(strength=1.0, tol=1e-6),
    "hidden layer": models.HiddenLayerClassifier(epochs=30),
}
if K > 2:
    candidates["one-vs-all"] = models.OneVsAll(logistic)
if 2 < K <= 12:
    candidates["all-vs-all"] = models.AllVsAll(logistic)
    candidates["output codes"] = models.OutputCodes(logistic, n_bits=None if K < 6 else 15)

# %% [markdown]
# One rule matters more than any other in the loop below. **Whatever is learned from data is learned
# from the training documents alone**, and that includes the vocabulary. When something about the
# held-out documents reaches the model, it is called **leakage**, and the score comes out better
# than any you will see in real use.
#
# **Predict** the winner, and its lead over naive Bayes, before you look.

# %%
prepared = []
for train, held in rounds:
    if len(set(y[train])) > 1:  # in a tiny data set, a round can have one class to train on
        bag = models.BagOfWords(max_words=2000)
        prepared.append(
            (train, held, bag, bag.fit_transform(docs[train]), bag.transform(docs[held]))
        )

predictions = {}
for name in progress_bar(candidates, "Training"):
    model = candidates[name]
    predictions[name] = np.full(len(y), np.bincount(y).argmax())  # kept if a round is skipped
    for train, held, _, X_train, X_held in prepared:
        predictions[name][held] = model.fit(X_train, y[train]).predict(X_held)

# %%
tally, macro = working(confusion_matrix), working(macro_f1)
tables = {name: np.array(tally(y[judged], p[judged], K)) for name, p in predictions.items()}
scores = {name: (macro(table), np.trace(table) / table.sum()) for name, table in tables.items()}
winner = max(scores, key=lambda name: scores[name][0])
theirs = f1_score(
    y[judged], predictions[winner][judged], labels=range(K), average="macro", zero_division=0
)
print(f"best: {winner}, with macro F1 {scores[winner][0]:.2f} (scikit-learn makes it {theirs:.2f})")
show(
    plots.leaderboard(scores),
    alt="Each model's macro F1 as a bar and its accuracy as a diamond, best first.",
)

# %% [markdown]
# Look first at the gap between the baseline and the rest, and then at the gaps among the rest. On
# the news the first is huge and the others are tiny: a few articles separate first place from
# fifth. On your own data, watch for a diamond well to the right of its bar's end. That model is
# doing well on the large classes and badly on the small ones.
#
# The winner's score is a little too good to be true. Each score is the model's real quality plus
# some luck, and by taking the highest we have selected for luck as well. The more models and
# settings you try, the worse this gets. It is why the test set is still locked.
#
# ## 6. Read the errors
#
# A score says how often a model is wrong. The errors themselves say what to do about it. Start
# with where they fall.

# %%
show(
    plots.confusion_table(tables[winner], data.classes),
    alt="The best model's confusion matrix on the held-out documents. Right answers lie on the "
    "diagonal, and every other count is a kind of error.",
)

# %% [markdown]
# Find the largest count off the diagonal, and then its mirror image. Errors in both directions
# suggest two classes that overlap. Errors in one direction suggest a class that swallows its
# neighbour, often because it is larger. On the news, business takes several articles from tech.
#
# Next, single documents. A linear model's score is a sum over words, so we can say exactly why it
# preferred the wrong class $\hat y$ to the true class $y$. With $x_j$ the count of word $j$,
#
# $$s_{\hat y} - s_y = (b_{\hat y} - b_y) + \sum_j x_j \, (W_{\hat y j} - W_{y j}).$$
#
# Each term of the sum is that word's **contribution**. Not every candidate is linear, so we look
# inside logistic regression, whichever model won, and at up to 200 of its errors.

# %%
errors = []
for train, held, bag, X_train, X_held in prepared:
    answers = logistic.fit(X_train, y[train]).predict(X_held)
    for doc, truth, answer in zip(docs[held], y[held], answers):
        if answer != truth and truth in logistic.classes_ and len(errors) < 200:
            words = models.word_contributions(logistic, bag, doc, label=answer, against=truth)
            errors.append(plots.Error(doc, truth, answer, words))
plots.explore_errors(errors, data.classes, working(confusion_matrix))

# %% [markdown]
# In a running notebook the document appears under the figure. Words that misled the model are in
# bold, and words that pointed the right way are underlined. The text is real and unfiltered.
#
# **Try** reading ten errors, and giving each one a cause:
#
# | Cause | What would help |
# |---|---|
# | The label is wrong, and the model is right | Correct the label |
# | The document belongs to both classes | Redefine the classes, or allow several labels |
# | The telling words are rare or unknown | More data, or a larger vocabulary |
# | The meaning is in the word order, as in "not good" | Features that see more than one word |
# | Irrelevant words outvoted the telling ones | More data, a stronger penalty, or binary counts |
#
# **Notice** how few of those cures are "use another model". Notice also that the errors with the
# strongest evidence are a good place to look for doubtful labels, and how much weight a long
# document can give to words like *the*, just by repeating them.
#
# ## 7. Could the lead be luck?
#
# Say that model A gets 2 more test documents right than model B. Call that its **lead**, $\delta$.
# Another test set would have given another lead. Would it still favour A? We cannot collect a
# thousand new test sets, but we can imitate them. From our $n$ test documents draw $n$ at random
# *with replacement*, so that some come twice and some not at all. That is a **resample**, and the
# method is the **bootstrap**. It is **paired** because both models are scored on the same resample.
# A document that both get right, or both get wrong, then adds nothing to the lead.
#
# | Document | 0 | 1 | 2 | 3 | 4 | Lead |
# |---|---|---|---|---|---|---|
# | A is right | 1 | 1 | 1 | 0 | 1 | |
# | B is right | 0 | 0 | 1 | 1 | 1 | |
# | Times in the test set | 1 | 1 | 1 | 1 | 1 | $\delta = 4 - 3 = 1$ |
# | Times in one resample | 2 | 1 | 0 | 0 | 2 | $\delta^* = 5 - 2 = 3$ |
# | Times in another | 0 | 1 | 1 | 2 | 1 | $\delta^* = 3 - 4 = -1$ |
#
# Now play the sceptic, who says that the two models are equally good and the lead is all luck. How
# often does luck alone give a lead of $\delta$ or more? That share is the **p-value**.
#
# The resamples come from a test set on which A does lead, so their leads $\delta^*$ scatter around
# $\delta$, not around 0. The luck in a resample is therefore $\delta^* - \delta$. It is as large as
# the lead that we observed when $\delta^* - \delta \ge \delta$, so
#
# $$p = \frac{\text{the number of resamples with } \delta^* \ge 2\delta}
# {\text{the number of resamples}}.$$
#
# In the table, the first resample counts and the second does not. A small $p$, by custom below
# 0.05, means that luck is a poor explanation. (This form of the test is the one that Jurafsky and
# Martin teach in *Speech and Language Processing*.)
#
# ### Exercise 9.5: `paired_bootstrap`
#
# The resamples are passed in, as rows of positions, so your function has no randomness of its own.
# The table's first resample would be the row `[0, 0, 1, 4, 4]`, in any order.

# %% tags=["exercise"]
from coursekit.reference import paired_bootstrap

# %%
check(paired_bootstrap)

# %% [markdown]
# Get a feel for the test on invented results. **Predict:** is a lead of two points of accuracy
# convincing on 100 documents?

# %%
plots.explore_test_size(working(paired_bootstrap))

# %% [markdown]
# **Try** raising the number of documents until $p$ stays below 0.05. Then raise "only B right",
# which makes the models disagree more often while A's lead stays the same.
#
# **Notice** that a lead of two points needs many hundreds of documents. The lead grows in
# proportion to $n$, but the histogram's width only like $\sqrt n$, so halving the lead calls for
# four times the data. And the more the models disagree, the more room there is for luck.
#
# Now open the test set. A is our winner, and B is naive Bayes, the simple model that it has to
# justify replacing. (If naive Bayes won, B is the runner-up.) Both are trained again on the whole
# pool. Our test compares accuracies; the same recipe works for macro F1 if you recompute that on
# each resample.

# %%
tally, macro, bootstrap = working(confusion_matrix), working(macro_f1), working(paired_bootstrap)
runner_up = max((name for name in scores if name != winner), key=lambda name: scores[name][0])
rival = runner_up if winner == "naive Bayes" else "naive Bayes"

bag = models.BagOfWords(max_words=2000)
X, X_test = bag.fit_transform(docs), bag.transform([as_text(doc) for doc in data.test.docs])
right = []
for letter, name in progress_bar([("A", winner), ("B", rival)], "Training"):
    answers = candidates[name].fit(X, y).predict(X_test)
    right.append((answers == data.test.y).astype(int))
    f1 = macro(np.array(tally(data.test.y, answers, K)))
    print(f"{letter}, {name}: accuracy {right[-1].mean():.3f}, macro F1 {f1:.3f}")

n = len(data.test)
resamples = np.random.RandomState(0).randint(n, size=(min(2000, 10**7 // n), n))
p_value = bootstrap(*right, resamples)
only_a, only_b = np.sum(right[0] > right[1]), np.sum(right[0] < right[1])
print(f"Only A is right on {only_a} of the {n:,} documents, and only B on {only_b}.")
if only_a + only_b < 10:
    print("That is too few disagreements for the bootstrap to be trusted. Call it undecided.")
elif p_value < 0.05:
    print("p is below 0.05: luck is a poor explanation of A's lead.")
else:
    print(f"p = {p_value:.2f}: this test set does not show that A is better.")
show(
    plots.resampled_leads(*right, resamples, p_value),
    alt="A histogram of A's lead over the resamples of the real test set. The hatched part, from "
    "twice the observed lead upwards, is the p-value.",
)

# %% [markdown]
# The solid line is A's lead, the dashed line is twice that, and $p$ is the share of the histogram
# that is hatched. On the news, our winner *loses*: its lead is $-3$ articles, so twice the lead is
# to the left, and most of the histogram counts. Had we reported the first contest and stopped,
# we would have announced a victory that the next 426 articles did not bear out. Nor do three
# articles show that naive Bayes is better. The honest report is that we cannot tell them apart.
#
# Keep three limits in mind. The test allows for luck in the choice of *test* documents only, not
# in the training documents or the random seed. A convincing lead can still be too small to matter.
# And if you now go back, change something and test again, the test set has become a dev set.

# %% tags=["quiz"]
quiz(
    "A leads B on the test set, and the paired bootstrap gives p = 0.30. What can you conclude?",
    [
        (
            "The two models are equally good",
            False,
            "Failing to show a difference is not showing that there is none. A larger test set "
            "might settle it either way.",
        ),
        (
            "There is a 70% chance that A is better",
            False,
            "The p-value is about the lead, supposing that the models are equal. To turn it round "
            "you would need Bayes' rule, and a prior.",
        ),
        (
            "Equally good models would often give a lead this large",
            True,
            "About three times in ten, so this test set cannot tell them apart. Choose on other "
            "grounds, such as speed or simplicity, or get more test data.",
        ),
    ],
)

# %% [markdown]
# ## 8. What it learns that it should not
#
# A classifier learns whatever separates the labels in its training data, whether or not that is
# what you meant. An accidental cue of this kind is called a **shortcut**. Let us plant one. Imagine
# that most of the positive review snippets were copied from a site that ends each with "read more",
# and most of the negative ones from a site that does not. (This section uses the snippets, whatever
# data you chose.)

# %%
snippets = datasets.load("snippets")


def with_footer(part: datasets.Split, usually_on: str) -> list[str]:
    """The footer goes on 95% of one class and 5% of the other."""
    chances = np.where(np.array(part.labels) == usually_on, 0.95, 0.05)
    marked = np.random.RandomState(0).rand(len(part)) < chances
    return [doc + " read more" * int(mark) for doc, mark in zip(part.docs, marked)]


trainings = {"trained with footers": with_footer(snippets.train, "positive")}
trainings["trained on clean text"] = snippets.train.docs
trials = {
    "same footers": with_footer(snippets.dev, "positive"),
    "no footers": snippets.dev.docs,
    "footers change sides": with_footer(snippets.dev, "negative"),
}
accuracies = {}
for name, texts in trainings.items():
    review_bag = models.BagOfWords()
    critic = models.NaiveBayes().fit(review_bag.fit_transform(texts), snippets.train.y)
    accuracies[name] = {
        trial: critic.score(review_bag.transform(texts), snippets.dev.y)
        for trial, texts in trials.items()
    }
    print(f"{name}:", ", ".join(f"{trial} {a:.2f}" for trial, a in accuracies[name].items()))
show(
    plots.shortcut_accuracies(accuracies),
    alt="The model trained with footers is far ahead when the held-out reviews have the same "
    "footers, behind without them, and far behind when they change sides. The clean model hardly "
    "moves.",
)

# %% [markdown]
# The left pair of bars is all that our careful procedure would have shown you, and it says that the
# footers made a far better model. Stratifying, cross-validating and the bootstrap would all agree,
# because the held-out documents share the accident. Only data from another source gives it away,
# or a look at what the model relies on.
#
# Nobody planted the next one. `critic` is now the model that was trained on clean text. Here it
# judges sentences that express no opinion, and differ in one word.

# %%
for word in ["french", "iranian", "american", "british", "german"]:
    sentence = f"the director is {word}"
    positive = critic.predict_proba(review_bag.transform([sentence]))[0, 1]
    print(f"{sentence:<25} P(positive) = {positive:.2f}")

# %% [markdown]
# These critics happened to like the French films that they reviewed, and the model has made that
# into an opinion about a nationality. Some of these weights rest on a handful of reviews. Here
# little is at stake. But a model that screens job applications or flags abusive posts learns in the
# same way, and can come to penalise a name, a dialect, or the mere mention of a group of people.
# Deleting those words is seldom enough, since others go along with them. Test with pairs of
# sentences like these, measure the errors separately for the groups affected, and say who wrote and
# who labelled your data.
#
# Now audit logistic regression on the data that you chose. For each class (up to 12), these words
# speak for it most: each has a high weight for the class, and is in many of its documents.

# %%
W = logistic.fit(X, y).coef_
W = np.vstack([-W, W]) if K == 2 else W - W.mean(axis=0)  # two classes share one row of weights
vocabulary = bag.get_feature_names_out()
for k, name in enumerate(data.classes[:12]):
    share_with_word = np.ravel(X[y == k].sign().mean(axis=0))
    strongest = np.argsort(-W[k] * share_with_word, kind="stable")[:6]
    print(f"{name}: {', '.join(sorted(vocabulary[strongest]))}")

# %% [markdown]
# Ask of each word: is it about the class, or about how this collection was made? On the news,
# *minister* and *film* are what we hoped for. But *mr* marks politics, and *i* and *we* mark sport.
# Those look like one newsroom's habits: it gives politicians a title, and quotes players at length.
# They work here, and might fail on another paper. In your own data, look out for dates, names,
# signatures, and the label itself hiding in the text.

# %% [markdown] tags=["question"]
# ### Written question 9.1: your report
# In one or two paragraphs, report on the data that you chose to someone who wants to use a
# classifier on it. Name the data. Say which model you recommend, with its test score, and whether
# its lead over the other finalist could be luck. Describe one kind of error that you saw in the
# browser, with its likely cause. Name one thing that the model relies on which may fail on new
# data, and say how you would check.

# %% [markdown] tags=["model-answer"]
# Answers depend on the data. For the news: I recommend naive Bayes. Logistic regression had the
# best macro F1 when I was choosing, but on the 426 test articles it scored 0.967 against 0.974.
# Only 13 articles tell the two apart, and the bootstrap gives no evidence that logistic
# regression is better (p = 0.83). That does not prove them equal, so I chose the simpler and
# quicker. Because I chose after seeing the test scores, 0.974 may be slightly optimistic.
#
# Several tech articles were taken for business. One about an internet company belongs to both, so
# the cause is one label for overlapping classes, and another model would not help. The model also
# takes *mr* as evidence for politics, which may be a habit of one newsroom. I would label a hundred
# recent articles from another source and score it on those, and add *mr* to some sports articles to
# see whether the predictions change.
#
# **Rubric (4 points).** 1 for a recommendation with a score from the test set, not from the
# selection; 1 for reading the p-value correctly (undecided does not mean equal); 1 for a specific
# kind of error with a plausible cause; 1 for a specific shortcut or bias with a way to check it.

# %% [markdown]
# ## Recap
#
# - Fix the plan first. Remove duplicates, stratify, learn everything from the training documents
#   alone, and open the test set once.
# - With little data, cross-validate: every document gets a turn at being held out.
# - Accuracy counts documents and macro F1 counts classes. A confusion matrix shows both.
# - The best of many scores is partly luck. The paired bootstrap asks whether luck explains a lead.
# - A model learns its data's accidents and prejudices along with the task, and a held-out score
#   cannot tell you so. Read the errors and the weights.
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $K$ | `K`, `n_classes` | The number of classes |
# | $C_{ij}$ | `confusion[i, j]` | How many documents of true class $i$ were predicted as $j$ |
# | $P$, $R$, $F_k$ | | A class's precision and recall; the F1 of class $k$ |
# | $y$, $\hat y$ | `gold`, `predicted` | The true class and the predicted one |
# | $n$ | `n` | The number of documents being split or tested on |
# | $\delta$, $\delta^*$ | | A's lead in right answers: on the test set, and on a resample |
# | $p$ | `p_value` | How often luck alone would give a lead as large as $\delta$ |
#
# That is the end of the course. You began by counting words, and you can now derive, write and test
# every model in that contest. Larger models change how the scores are computed. The softmax, the
# loss, the gradient and the care that you took today all carry over.

# %%
progress("09")

# %% [markdown]
# ## Check and hand in
#
# Choose **Kernel → Restart Kernel and Run All Cells**, and save. In a JupyterLab terminal, run
# `coursekit check 09_your_own_data.ipynb` to see your score, which does not depend on the data that
# you chose. Make sure that you have answered the written question, and hand in the `.ipynb` file.
# Its outputs show class names and single words from your data. If those are private, go back to
# `"news"` and run it again first.
