# %% [markdown]
# # 07 · The hinge loss
#
# **When is a right answer right enough?** Cross-entropy says never. However sure the model is of
# the true class, it could be surer, so every training example keeps asking for more. This lesson
# tries another answer: an example is done with once its true class wins by a fixed amount. That
# small change gives a classic text classifier, the **support vector machine** (SVM).
#
# By the end you will be able to
#
# - say what a margin is, and compute the hinge loss for two classes and for many;
# - make some errors cost more than others;
# - descend a loss that has corners, and train a multiclass SVM with your own code;
# - say how the hinge differs from cross-entropy, and how much that matters on real data.
#
# Allow about 80 minutes. You need gradient descent and the L2 penalty from lesson 05, and class
# scores from lesson 06. As there, classes are numbered from 0 and losses are summed over the
# examples. If you are stuck, `hint("binary_hinge")` gives a nudge, and `solution("binary_hinge")`
# shows an answer.

# %%
from collections.abc import Callable

import numpy as np
from sklearn.svm import LinearSVC

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import hinge as plots
from coursekit.figures import progress_bar, quiz, show
from coursekit.models import BagOfWords
from coursekit.reference import numerical_gradient, softmax_cross_entropy, softmax_gradient

# %% [markdown]
# ## 1. Right, and right by a margin
#
# Start with two classes and a linear score $s = w \cdot x + b$. A score above 0 means the
# positive class. For this section, write the two labels as $y = +1$ and $y = -1$ in place of 1
# and 0. The reward for doing so is that one number,
#
# $$m = y \, s,$$
#
# says how an example is doing, whichever its class. It is called the **margin**. It is positive
# when the score is on the right side of 0, negative when it is on the wrong side, and its size
# says by how much. A negative review that scores $-2$ has the margin $(-1)(-2) = 2$.
#
# What should an example cost? The obvious loss is the one we are judged by: 1 for an error and 0
# otherwise. Here are two classifiers that both make no errors on eight points.

# %%
points = np.array([[1, 1], [2, 0.5], [0.5, 2], [2, 2], [-1, -1], [-2, -0.5], [0, -2], [-2, -2]])
signs = np.array([1, 1, 1, 1, -1, -1, -1, -1])
lines = {"A": (np.array([0.7, 0.1]), 0.0), "B": (np.array([0.5, 0.5]), 0.0)}

for name, (w, b) in lines.items():
    margins = signs * (points @ w + b)
    print(f"{name}: {np.sum(margins <= 0)} errors, smallest margin {margins.min():.2f}")
show(
    plots.boundaries(points, signs, lines),
    alt="Two lines separate the same eight points. A passes close to one; B keeps clear of all.",
)

# %% [markdown]
# The black line is the decision boundary, and in the grey band the score is between $-1$ and 1.
# Line A nearly touches a negative point, so a new example only a little different from that one
# would be misclassified. Line B has no point inside its band. You would choose B, but the
# count of errors sees no difference. Worse, it cannot be descended: nudge the weights and the
# count stays as it was, so its gradient is 0 almost everywhere.
#
# A second try is to charge an error by its size: $-m$ when the margin is negative, and otherwise
# nothing. That has a slope. **Predict:** there is a useless choice of $w$ and $b$ that gets this
# loss down to 0 on any data at all. What is it?

# %%
w, b = np.zeros(2), 0.0
margins = signs * (points @ w + b)
print(f"all weights 0: loss {np.abs(margins[margins < 0]).sum():.1f}")

# %% [markdown]
# A model that scores everything 0 knows nothing and pays nothing. The cure is to ask for more
# than a tie. We demand a margin of at least 1, and charge for the shortfall:
#
# $$L_{\text{hinge}} = \max(0,\; 1 - y\,s).$$
#
# This is the **hinge loss**. Work through three examples.
#
# | Score $s$ | Label $y$ | Margin | Verdict | Loss |
# |---|---|---|---|---|
# | 2 | +1 | 2 | right, with room to spare | 0 |
# | 0.5 | +1 | 0.5 | right, but not by enough | 0.5 |
# | 0.5 | −1 | −0.5 | wrong | 1.5 |
#
# Together they cost 2. Notice the middle row: a right answer can still cost something.
#
# ### Exercise 7.1: `binary_hinge`
#
# Write the hinge loss of a batch: each example's loss, added up.

# %% tags=["exercise"]
from coursekit.reference import binary_hinge

# %%
check(binary_hinge)

# %%
hinge = working(binary_hinge)
for name, (w, b) in {**lines, "all weights 0": (np.zeros(2), 0.0)}.items():
    print(f"{name}: hinge loss {hinge(points @ w + b, signs):.2f}")
show(
    plots.binary_losses(hinge),
    alt="Loss against margin. The hinge falls in a straight line to 0 at margin 1 and stays "
    "there; cross-entropy curves towards 0; the count of errors is a step at margin 0.",
)

# %% [markdown]
# The hinge prefers B to A, and the model that knows nothing now pays 1 for each of the eight
# points. The figure shows where the name comes from: two straight pieces, joined at margin 1.
# The hinge is never below the dotted step, so a total hinge loss of 5 means at most 5 training
# errors. Lesson 05's cross-entropy, written with the margin, is $\log(1 + e^{-m})$. It runs
# parallel to the hinge on the far left, but on the right it never quite reaches 0.
#
# **Why 1?** The number itself is only a unit. Multiply $w$ and $b$ by 10 and every margin is ten
# times as large, although the boundary has not moved. Line A could escape its loss that way. So
# the hinge is used together with the L2 penalty, which makes large weights expensive:
#
# $$\text{objective} = \sum_{\text{examples}} \max(0,\; 1 - y\,s) \;+\;
# \text{strength} \cdot \lVert w \rVert^2 .$$
#
# Here $\lVert w \rVert$ is the length of $w$. Walking straight away from the boundary changes
# the score by $\lVert w \rVert$ for each unit of distance, so the grey band, from $-1$ to 1, is
# $2 / \lVert w \rVert$ wide. The penalty wants a wide band, and the hinge wants an empty one. The
# linear classifier that minimises their sum is the SVM, and for this reason the hinge is also
# called the **max-margin loss**.
#
# ## 2. Many classes
#
# With $K$ classes there are $K$ scores, $s_i = W_i \cdot x + b_i$, and the highest wins. The
# demand becomes: *the true class $y$ must beat every other class by at least 1*. Think of a race
# in which each wrong class gets a head start,
#
# $$\Delta(y, i) = \begin{cases} 0 & \text{if } i = y \\ 1 & \text{if } i \ne y. \end{cases}$$
#
# The loss is how far the true class finishes behind the winner of that race:
#
# $$L = \max_i \big( s_i - s_y + \Delta(y, i) \big).$$
#
# This is the **multiclass hinge loss**. Take an article about sport, and a model that scores it
# 2 for sport, 1.5 for business and 3 for politics.
#
# | Class $i$ | $s_i$ | $\Delta(y, i)$ | $s_i - s_y + \Delta(y, i)$ |
# |---|---|---|---|
# | 0 sport (true) | 2 | 0 | 0 |
# | 1 business | 1.5 | 1 | 0.5 |
# | 2 politics | 3 | 1 | **2** |
#
# A class whose term is above 0 **violates** the margin. Both wrong classes do here, but only the
# worst one counts, so the loss is 2.

# %%
sections = ["sport", "business", "politics"]
article = np.array([[2, 1.5, 3]])  # a batch of one example
show(
    plots.head_starts(article[0], true=0, names=sections),
    alt="Bars for three scores. With a head start of 1, business ends 0.5 above the true class "
    "and politics ends 2 above it.",
)

# %% [markdown]
# The loss is the height by which the tallest bar, hatching included, rises above the dashed
# line. Where has the floor at 0 gone? It is still there. The true class runs in the race too, and
# its term is always $s_y - s_y + 0 = 0$, so the maximum cannot be negative.

# %% tags=["quiz"]
quiz(
    "The scores are 4, 3.5 and 1, and the true class is the first. What is the multiclass hinge?",
    [
        ("0", False, "The prediction is right, but it leads by 0.5 and the hinge asks for 1."),
        ("0.5", True, "The three terms are 0, 3.5 - 4 + 1 = 0.5 and 1 - 4 + 1 = -2."),
        ("1", False, "That would give the true class a head start too. Its Delta is 0."),
        ("-1.5", False, "That adds the terms up. The loss is the largest, and is never negative."),
    ],
)

# %% [markdown]
# ### Exercise 7.2: `multiclass_hinge`
#
# Each row of `scores` is one example, with its own true class. A loop over the rows is fine.

# %% tags=["exercise"]
from coursekit.reference import multiclass_hinge

# %%
check(multiclass_hinge)

# %% [markdown] tags=["question"]
# ### Written question 7.1: two labels
#
# Show that with two labels the multiclass hinge loss is the binary hinge loss. Call the classes 0
# and 1, with scores $s_0$ and $s_1$. Say which single score and which label in $\{-1, +1\}$ you
# give to the binary loss, and cover both possible true classes. If the two scores are linear,
# what are the binary classifier's weights and bias?

# %% [markdown] tags=["model-answer"]
# Let $s = s_1 - s_0$, and let the binary label be $t = +1$ for class 1 and $t = -1$ for class 0.
# The maximum has two terms, and the true class's is 0.
#
# - If $y = 1$, then $L = \max(0,\; s_0 - s_1 + 1) = \max(0,\; 1 - s)$.
# - If $y = 0$, then $L = \max(0,\; s_1 - s_0 + 1) = \max(0,\; 1 + s)$.
#
# Both are $\max(0,\; 1 - t\,s)$, the binary hinge. With linear scores,
# $s = (W_1 - W_0) \cdot x + (b_1 - b_0)$, so the weights are $w = W_1 - W_0$ and the bias is
# $b = b_1 - b_0$.
#
# **Rubric (3 points).** 1 for the score difference with matching labels (either sign convention);
# 1 for reducing both cases to the binary hinge; 1 for the weights and bias as differences.

# %% [markdown]
# A proof deserves a test. Here are both of your functions on 1,000 random two-class examples.

# %%
rng = np.random.RandomState(0)
two_scores, two_labels = 2 * rng.randn(1000, 2), rng.randint(2, size=1000)
as_many = working(multiclass_hinge)(two_scores, two_labels)
as_two = working(binary_hinge)(two_scores[:, 1] - two_scores[:, 0], 2 * two_labels - 1)
print(f"multiclass hinge {as_many:.4f}\nbinary hinge     {as_two:.4f}")

# %% [markdown]
# ### The variant that you will meet elsewhere
#
# Some courses and libraries use the name "multiclass hinge" for another loss, which charges for
# *every* violator:
#
# $$L_{\text{summed}} = \sum_{i \ne y} \max(0,\; s_i - s_y + 1).$$
#
# Our article costs $0.5 + 2 = 2.5$ under this one. The version with the maximum is due to Crammer
# and Singer, and the summed one to Weston and Watkins. They are 0 on exactly the same examples,
# and equal whenever at most one class violates the margin, so a test with two classes cannot tell
# them apart. When your numbers disagree with someone else's, check this first.
#
# ### Exercise 7.3: `summed_hinge`
#
# Write the summed variant. Take care over what the true class contributes.

# %% tags=["exercise"]
from coursekit.reference import summed_hinge

# %%
check(summed_hinge)

# %% [markdown]
# ## 3. The hinge beside cross-entropy
#
# The softmax cross-entropy of lesson 06 can be written to look very like the hinge:
#
# $$L_{\text{CE}} = -\log \frac{e^{s_y}}{\sum_i e^{s_i}} = \log \sum_i e^{\,s_i - s_y}
# \qquad\qquad L_{\text{hinge}} = \max_i \big( s_i - s_y + \Delta(y, i) \big).$$
#
# Both look only at the differences $s_i - s_y$. A sum of exponentials is dominated by its largest
# term, so the log of that sum is a smooth version of the maximum. The hinge takes the hard
# maximum, and adds a head start.
#
# **Try.** The true class is sport. Raise its score a step at a time until the hinge is 0, and
# then go on. Put it back to 2, and move business between 0 and 3. Last, raise all three scores by
# the same amount.

# %%
plots.explore_scores(*working(multiclass_hinge, summed_hinge), softmax_cross_entropy)

# %% [markdown]
# **Notice.** Once sport leads by 1, both hinges are exactly 0, while cross-entropy only shrinks.
# As long as business is behind politics, the hinge ignores it; the summed hinge starts to charge
# for it above 1; cross-entropy feels every move. Raising all the scores changes no loss.
#
# What does this do to the model that is learned? Below, each example has one feature. The five
# on the left are negative and the five on the right positive. The star is one more positive
# example. Each time you move it, a line $s = wx + b$ is fitted afresh under each binary loss, with
# the same L2 penalty.
#
# **Try.** Move the star from 1 to 8, further and further onto its own side. Then take it across
# to $-8$, where it is an **outlier**: an example far from the rest of its class, such as one with
# a wrong label.

# %%
plots.explore_outlier(working(binary_hinge))

# %% [markdown]
# **Notice.** From 1 upwards the star costs the hinge nothing, and the solid line does not move at
# all. You could delete the star and learn the same model. Only the examples with a margin of 1 or
# less hold an SVM in place. They are its **support vectors**, and give it its name. The dashed
# line does shift, because under cross-entropy every example has some pull.
#
# On the wrong side the two losses are much alike. Both grow in a straight line with the size of
# the error, and one distant outlier flattens both models. The hinge ignores easy examples. It
# does not ignore wrong labels.
#
# ## 4. Some errors are worse than others
#
# Nothing forces the head starts to be 1. Read $\Delta(y, i)$ as *the cost of answering $i$ when
# the truth is $y$*, and it can be any table of costs with zeros on its diagonal. The loss then
# demands a wide margin against costly errors, and a narrow one against cheap errors.
#
# Suppose that mail is filed as 0 work, 1 personal or 2 spam. Losing a real message in the spam
# folder is far worse than seeing one piece of spam.
#
# | $\Delta$ | answer work | answer personal | answer spam |
# |---|---|---|---|
# | **truly work** | 0 | 1 | 4 |
# | **truly personal** | 1 | 0 | 4 |
# | **truly spam** | 0.5 | 0.5 | 0 |
#
# The class that wins the race with head starts is the **loss-augmented label**:
#
# $$\tilde y = \operatorname*{argmax}_i \big( s_i + \Delta(y, i) \big).$$
#
# We have dropped the $-s_y$, which is the same for every $i$ and cannot change the winner. Think
# of $\tilde y$ as the example's most dangerous **rival**: high-scoring, costly, or both. If it is
# the true class itself, the loss is 0.
#
# A work message scores 3, 2.5 and 1. The prediction is work, which is right. With head starts of
# 1 the race ends 3, 3.5 and 2, and the rival is personal. With the table's first row it ends 3,
# 3.5 and 5, and the rival is spam, although spam had the lowest score. The loss-augmented label
# needs the true class, so it exists only in training. To predict, we still take the plain argmax.
#
# ### Exercise 7.4: `loss_augmented_label`
#
# Find each example's rival under any table of costs. Mind that the table need not be symmetric.

# %% tags=["exercise"]
from coursekit.reference import loss_augmented_label

# %%
check(loss_augmented_label)

# %% [markdown]
# **Predict:** three messages all score 3, 2.5 and 1, but one is truly work, one personal and one
# spam. You have seen the first one's rival under the table. What are the other two?

# %%
folders = ["work", "personal", "spam"]
costs = np.array([[0, 1, 4], [1, 0, 4], [0.5, 0.5, 0]])
rivals = working(loss_augmented_label)(np.array([[3, 2.5, 1]] * 3), np.arange(3), costs)
for folder, rival in zip(folders, rivals):
    print(f"truly {folder}: the rival is {folders[int(rival)]}")

# %% [markdown]
# ## 5. Descending a loss with corners
#
# To train we need a gradient, and the hinge has a corner, or **kink**, where it has none. The
# binary hinge has slope $-1$ to the left of margin 1, and slope 0 to the right. What should we
# use at the kink itself?
#
# For a smooth convex function, the tangent at a point touches the graph there and never rises
# above it. Keep that property and drop the smoothness. A **subgradient** is the slope of *any*
# line that touches the graph at the point and never rises above it. In symbols, $g$ is a
# subgradient of $L$ at $w$ if $L(v) \ge L(w) + g \cdot (v - w)$ for every $v$.

# %%
show(
    plots.kink([-0.7, -0.3, 0.4]),
    alt="Three lines through the hinge's corner. Those of slope -0.7 and -0.3 stay below it; the "
    "one of slope 0.4 rises above it.",
)

# %% [markdown]
# Every slope from $-1$ to 0 is a subgradient at the kink, and 0.4 is not. Away from a kink the
# only subgradient is the ordinary gradient. The hinge is a maximum of linear functions of the
# weights, which makes it convex, and descent with any subgradient approaches its minimum as long
# as the steps shrink gradually. A single step may go uphill, and the slope does not fade near
# the bottom as a smooth loss's does, so with a fixed step the weights would bounce around for ever.
#
# There is an easy rule for a maximum: **find the term that wins, and differentiate that term.**
# If several tie, any one will do. Go back to head starts of 1. The winning term belongs to the
# loss-augmented label $\tilde y$, so for one example
#
# $$L = (W_{\tilde y} \cdot x + b_{\tilde y}) - (W_y \cdot x + b_y) + \Delta(y, \tilde y).$$
#
# If $\tilde y = y$, everything cancels and all the slopes are 0. Otherwise the last term is a
# constant, and just two classes have a slope:
#
# $$\frac{\partial L}{\partial W_{\tilde y}} = x, \qquad
# \frac{\partial L}{\partial b_{\tilde y}} = 1, \qquad
# \frac{\partial L}{\partial W_y} = -x, \qquad
# \frac{\partial L}{\partial b_y} = -1.$$
#
# A step *against* this moves the true class's weights towards $x$ and the rival's away from it.
# Softmax shares the blame among all the classes, by their probabilities. The hinge gives all of
# it to one.
#
# By hand: let $x = (1, 2)$, $y = 0$, all biases 0, and $W_0 = (0, 1)$, $W_1 = (1.5, 0)$,
# $W_2 = (1, 1)$. The scores are our article's: 2, 1.5 and 3. The rival is class 2, so the rows of
# the subgradient are $(-1, -2)$, $(0, 0)$ and $(1, 2)$, and the biases get $-1$, 0 and 1. A step
# of size 0.1 makes $W_0 = (0.1, 1.2)$ and $b_0 = 0.1$, and $W_2 = (0.9, 0.8)$ and $b_2 = -0.1$.
# The scores become 2.6, 1.5 and 2.4, and the loss falls from 2 to 0.8.
#
# ### Exercise 7.5: `hinge_subgradient`
#
# Add these slopes up over a batch. You may call your `loss_augmented_label`.

# %% tags=["exercise"]
from coursekit.reference import hinge_subgradient

# %%
check(hinge_subgradient)

# %% [markdown]
# As in lesson 05, we can test the calculus against small nudges to the loss. That works only away
# from a kink, and our example is clear of them. Then we take the step.

# %%
loss, slopes = working(multiclass_hinge, hinge_subgradient)
X, y = np.array([[1.0, 2.0]]), np.array([0])
W, b = np.array([[0, 1], [1.5, 0], [1, 1]]), np.zeros(3)

dW, db = slopes(X, y, W, b)
nudged = numerical_gradient(lambda flat: loss(X @ flat.reshape(3, 2).T + b, y), W.ravel(), 1e-4)
print("agrees with the numerical gradient:", np.allclose(dW.ravel(), nudged))
print(f"loss before the step: {loss(X @ W.T + b, y):.1f}")
print(f"loss after the step:  {loss(X @ (W - 0.1 * dW).T + b - 0.1 * db, y):.1f}")

# %% tags=["quiz"]
quiz(
    "In a batch, one example's true class leads all the others by 3. What does that example add "
    "to the hinge's subgradient?",
    [
        ("A small push", False, "That is cross-entropy, whose slope fades but never reaches 0."),
        ("A push against the runner-up", False, "With its head start it is still 2 behind."),
        ("Nothing", True, "It is its own rival. Its loss is 0, and a nudge leaves it at 0."),
        ("A pull back towards a margin of 1", False, "The hinge never objects to a wide margin."),
    ],
)

# %% [markdown]
# ## 6. Real data: SVM against softmax
#
# Linear scores trained with the multiclass hinge and an L2 penalty make the **multiclass SVM**.
# The same scores trained with cross-entropy make lesson 06's softmax regression. One training
# loop therefore serves both: it is minibatch descent, and takes the gradient function as an
# argument. Each batch carries its share of the penalty, and the biases are not penalised.


# %%
def train(
    gradient: Callable, X: np.ndarray, y: np.ndarray, learning_rate: float, strength: float
) -> tuple[np.ndarray, np.ndarray]:
    rng, epochs = np.random.RandomState(0), 30
    # Small random weights: at 0, every wrong class would tie and we would start on a kink.
    W, b = 0.01 * rng.randn(y.max() + 1, X.shape[1]), np.zeros(y.max() + 1)
    for epoch in progress_bar(range(epochs), "Training"):
        step = learning_rate * (1 - epoch / epochs)  # the steps shrink
        for batch in np.array_split(rng.permutation(len(y)), len(y) // 32):
            dW, db = gradient(X[batch], y[batch], W, b)
            W = W - step * (dW + 2 * strength * W * len(batch) / len(y))
            b = b - step * db
    return W, b


# %% [markdown]
# We use the digits and the news again. A handwritten digit is 64 pixels, which we scale to lie
# between 0 and 1. A news article is a bag of the 2,000 commonest words, each present or absent,
# scaled to length 1 so that long articles do not get larger margins for free.
#
# scikit-learn has this SVM as `LinearSVC(multi_class="crammer_singer")`. It puts a factor $C$ on
# the loss and $\frac12$ on the penalty, so $C = 1 / (2 \cdot \text{strength})$. It also penalises
# the biases and uses another optimiser, so expect it to be close to ours and not identical.
#
# **Predict:** which loss will be more accurate, and by how much?

# %%
digits, news = datasets.load("digits"), datasets.load("news")
bag = BagOfWords(binary=True, max_words=2000).fit(news.train.docs)


def unit_rows(docs: list[str]) -> np.ndarray:
    X = bag.transform(docs).toarray()
    return X / np.linalg.norm(X, axis=1, keepdims=True)


tasks = {
    "digits": (digits.train.docs / 16, digits.train.y, digits.test.docs / 16, digits.test.y),
    "news": (unit_rows(news.train.docs), news.train.y, unit_rows(news.test.docs), news.test.y),
}
settings = {"digits": (0.05, 1.0), "news": (0.1, 0.25)}  # learning rate and strength
gradients = {"SVM": working(hinge_subgradient), "softmax": softmax_gradient}

models = {}
for task, (X, y, X_test, y_test) in tasks.items():
    learning_rate, strength = settings[task]
    answers = {}
    for name, gradient in gradients.items():
        W, b = models[task, name] = train(gradient, X, y, learning_rate, strength)
        answers[name] = (X_test @ W.T + b).argmax(axis=1)
    theirs = LinearSVC(
        multi_class="crammer_singer", C=1 / (2 * strength), max_iter=100_000, random_state=0
    )
    answers["scikit-learn's SVM"] = theirs.fit(X, y).predict(X_test)
    print(f"{task}, {len(y_test)} test examples")
    for name, answer in answers.items():
        errors = np.sum(answer != y_test)
        print(f"  {name:<19} accuracy {1 - errors / len(y_test):.3f} ({errors} errors)")

# %% [markdown]
# On each data set the three are within a few examples of each other. With a few hundred test
# examples, that is too little to name a winner; lesson 09 shows how to tell. This is the usual
# outcome: the features and the strength of the penalty matter more than the choice between these
# two losses.
#
# The models do differ inside. With many classes, an example's margin is its true score minus the
# best wrong score. Here are the margins of the news articles that the models were trained on.

# %%
X, y, _, _ = tasks["news"]
margins = {}
for name in gradients:
    W, b = models["news", name]
    scores, is_true = X @ W.T + b, np.eye(len(b), dtype=bool)[y]
    margins[name] = scores[is_true] - np.where(is_true, -np.inf, scores).max(axis=1)
    near = np.mean(np.abs(margins[name] - 1) < 0.125)
    print(f"{name}: {near:.0%} of the margins are within 0.125 of 1")
show(
    plots.margin_histograms(margins),
    alt="Histograms of training margins on news. The SVM's pile up at 1, with few below; "
    "softmax's form a broad hill further to the right.",
)

# %% [markdown]
# The SVM's margins pile up against the dashed line. The loss pushes each hard article up to 1 and
# then lets go, and the penalty stops it from going further. Those articles are the support
# vectors. The ones well to the right have no pull on the weights. Softmax knows no special
# margin, so its histogram is a smooth hill.
#
# So which should you use? If you need probabilities, use cross-entropy: an SVM's scores were never
# trained to be probabilities, and passing them through a softmax does not make them reliable ones.
# If you have a table of costs, the hinge has a natural place for it. For your own work,
# `coursekit.models.MulticlassSVM` has this SVM, ready for sparse input. Like scikit-learn's, it
# penalises the biases too, unless you pass `penalise_bias=False`.
#
# ## Recap
#
# - A margin says how far an example is on the right side. The hinge charges for the amount by
#   which it falls short of 1, and the L2 penalty stops the model from just inflating its scores.
# - With many classes, each wrong class gets a head start $\Delta$, and the loss is set by the one
#   that ends furthest ahead of the true class: the loss-augmented label.
# - With two labels that is the binary hinge. The summed variant charges for every violator.
# - The subgradient touches two classes for each example, or none if the example is safe.
# - Cross-entropy is a smooth relative that is never satisfied. Their accuracies are often close.
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $s$, $s_i$ | `scores` | The score; with many classes, the score of class $i$ |
# | $y$ | `y` | The true label: $\pm 1$ in the binary hinge, otherwise 0 to $K - 1$ |
# | $m$ | `margins` | $y\,s$; with many classes, the true score minus the best wrong score |
# | $\Delta(y, i)$ | `delta` | The cost of answering $i$ when the truth is $y$ |
# | $\tilde y$ | `rivals` | The loss-augmented label |
# | $W_i$, $b_i$ | `W[i]`, `b[i]` | The weights and bias of class $i$; `W` is $(K, d)$ |
# | $\lVert w \rVert$ | | The length of $w$: the square root of the sum of its squares |

# %%
progress("07")

# %% [markdown]
# ## Check and hand in
#
# Choose **Kernel → Restart Kernel and Run All Cells**, and save. In a JupyterLab terminal, run
# `coursekit check 07_hinge.ipynb` to see your score. Make sure that you have answered the written
# question, and hand in the `.ipynb` file.
