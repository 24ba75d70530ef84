# %% [markdown]
# # 05 · Cross-entropy and gradient descent
#
# **How can a machine set a thousand sliders, when we could hardly set seven?** It needs two things:
# one number that says how bad the current setting is, and a way to tell, for all the sliders at
# once, which direction makes that number smaller. These are the *loss function* and the
# *optimisation algorithm*, the two parts of logistic regression that lesson 04 left open. The same
# two ideas train today's largest neural networks.
#
# By the end you will be able to
#
# - derive the cross-entropy loss and its gradient, and test a gradient numerically;
# - train a classifier by gradient descent, and recognise a bad learning rate;
# - say what convexity promises, and what it does not;
# - spot overfitting, and treat it with an L2 penalty.
#
# Allow about 90 minutes. You need lesson 04, and the chain rule for derivatives. If you are stuck,
# `hint("sgd_epoch")` gives a nudge, and `solution("sgd_epoch")` shows an answer. Your answers may
# call `sigmoid` and `predict_proba`, which the next cell provides.

# %%
import numpy as np

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import ce_gradient as plots
from coursekit.figures import progress_bar, quiz, show
from coursekit.reference import decide, predict_proba, sigmoid  # noqa: F401

# %% [markdown]
# ## 1. From likelihood to loss
#
# We have $n$ examples. Example $i$ has features $x_i$, a true label $y_i$ that is 0 or 1, and a
# prediction $\hat y_i = \sigma(w \cdot x_i + b)$, the model's probability that the label is 1.
#
# Why not just count the errors? Because a small change to a weight usually changes no decision, so
# the count cannot tell us whether the change helped. We need a measure that responds to every
# change. Ask, then, **how much probability the model gave to the truth**. That is $\hat y$ if the
# label is 1, and $1 - \hat y$ if it is 0. Since anything to the power 0 is 1, one formula covers
# both:
#
# $$P(y \mid x) = \hat y^{\,y}\,(1 - \hat y)^{1 - y}.$$
#
# If the examples are independent, the probability of all their labels is the product of these. It
# is called the **likelihood**, and we want the parameters that make it largest: maximum likelihood,
# as in lesson 01. Suppose that a fairly good model gives 0.8 to the truth every time.

# %%
for n in [10, 1000, 5000]:
    print(f"likelihood of {n:>4} labels: {0.8**n:.2g}")

# %% [markdown]
# The product underflows to 0, just as in lesson 02, and the cure is the same. A log turns it into
# a sum without moving its maximum. By custom we also change the sign, to get a **loss**: something
# to be made small. The result is the **cross-entropy loss**,
#
# $$L = -\log \prod_{i=1}^n P(y_i \mid x_i)
# = -\sum_{i=1}^n \big[\, y_i \log \hat y_i + (1 - y_i) \log (1 - \hat y_i) \,\big].$$
#
# It is simpler than it looks, because the label always switches one of the two terms off. Take
# Jurafsky and Martin's six-feature review from lesson 04, which got $\hat y = 0.691$. If it is
# really positive, it costs $-\log 0.691 = 0.370$. If it is really negative, the model gave the
# truth only 0.309, and it costs $-\log 0.309 = 1.175$.
#
# We **sum** over the examples throughout this course. You will also meet the mean, $L / n$. It has
# the same minimum, but its slopes are $n$ times smaller, so settings do not carry over unchanged.
#
# ### Exercise 5.1: `binary_cross_entropy`
#
# Compute $L$ from the labels and the predictions.

# %% tags=["exercise"]
from coursekit.reference import binary_cross_entropy

# %%
check(binary_cross_entropy)

# %% tags=["quiz"]
quiz(
    "Which values can the cross-entropy loss take?",
    [
        (
            "From 0 to infinity",
            True,
            "The log of a probability is never positive, so minus the log is never negative. It "
            "nears 0 for perfect predictions, and has no upper limit. Lower is better.",
        ),
        (
            "From minus infinity to infinity",
            False,
            "That is the range of the score. A negative loss would need a probability above 1.",
        ),
        (
            "From minus infinity to 0",
            False,
            "That is the range of the log likelihood. The loss has a minus sign in front.",
        ),
        (
            "From 1 to infinity",
            False,
            "That is the range of 1 / probability, before the log. Our example cost 0.370.",
        ),
    ],
)

# %%
cross_entropy = working(binary_cross_entropy)
y_hat = sigmoid(np.array([0.805]))
for label in [1, 0]:
    print(f"if the label is {label}, the loss is {cross_entropy(np.array([label]), y_hat):.3f}")
show(
    plots.loss_curves(cross_entropy),
    alt="The loss of one example against the predicted probability. For label 1 it falls to 0 at "
    "the right and soars at the left; for label 0 it is the mirror image.",
)

# %% [markdown]
# Follow the solid curve from right to left. Being sure and right costs almost nothing. Saying 0.5
# costs $\log 2 = 0.693$, whatever the label: remember that as the loss of a model that knows
# nothing. Being sure and wrong has no limit to its cost. This loss sees the overconfidence that
# accuracy missed in lesson 04.
#
# One caution for later. A score above about 37 has a sigmoid that rounds to exactly 1, and then
# $\log(1 - \hat y)$ is $\log 0$. So real programs compute the loss from the score $z$. Put
# $\hat y = \sigma(z)$ into the formula, and one example's loss simplifies to
# $\log(1 + e^z) - y z$. NumPy's `logaddexp(0, z)` gives the first term without overflow.


# %%
def total_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float) -> float:
    """The summed cross-entropy of a model, exact for scores of any size."""
    z = X @ w + b
    return float(np.sum(np.logaddexp(0, z) - y * z))


# %% [markdown]
# ## 2. Which way is down?
#
# Gather the parameters into one vector, $\theta = [w; b]$. Training means finding the $\theta$ with
# the least loss. For naive Bayes, counting gave us the answer. Here there is no such formula, so we
# search, like a walker in fog who can feel only the slope underfoot.
#
# The **partial derivative** $\partial L / \partial w_j$ is the slope of the loss as $w_j$ moves and
# everything else stays still. The vector of all these slopes is the **gradient**, $\nabla L$. It
# points in the direction in which the loss *rises* fastest.
#
# Take one example. A weight changes the score, the score changes the prediction, and the prediction
# changes the loss. The chain rule says to multiply the slopes of the three links.
#
# 1. **Score.** From $z = w \cdot x + b$ we get $\partial z / \partial w_j = x_j$, and
#    $\partial z / \partial b = 1$.
# 2. **Prediction.** Differentiating $\hat y = (1 + e^{-z})^{-1}$ gives
#    $\partial \hat y / \partial z = e^{-z} / (1 + e^{-z})^2 = \hat y\,(1 - \hat y)$.
# 3. **Loss.** The derivative of $\log u$ is $1 / u$, so
#
# $$\frac{\partial L}{\partial \hat y} = -\frac{y}{\hat y} + \frac{1 - y}{1 - \hat y}
# = \frac{\hat y - y}{\hat y\,(1 - \hat y)}.$$
#
# Link 2 cancels the denominator of link 3, leaving $\partial L / \partial z = \hat y - y$. We call
# this the example's **error**. Multiply by link 1, and add over the examples:
#
# $$\frac{\partial L}{\partial w_j} = \sum_{i=1}^n (\hat y_i - y_i)\, x_{ij} \qquad\qquad
# \frac{\partial L}{\partial b} = \sum_{i=1}^n (\hat y_i - y_i),$$
#
# where $x_{ij}$ is feature $j$ of example $i$. In words: **error times feature**. An example that
# is already well predicted hardly pushes, and a word that is absent from a review gets no push
# from it.
#
# By hand, take the six-feature review with only its first two features: 3 positive words and 2
# negative ones, so $x = [3, 2]$. Say that $y = 1$, and start with every parameter at 0. Then
# $z = 0$, $\hat y = 0.5$, and the error is $-0.5$. The slopes are $[-1.5, -1]$ for the weights and
# $-0.5$ for the bias. All are negative, so *raising* any of the three would lower the loss.
#
# ### Exercise 5.2: `logistic_gradient`
#
# Return both parts of the gradient. A loop over the examples is fine, but try for a matrix product:
# we shall call this function a great many times.

# %% tags=["exercise"]
from coursekit.reference import logistic_gradient

# %%
check(logistic_gradient)

# %% [markdown]
# ## 3. Trust, but measure
#
# A wrong gradient seldom crashes. It just trains a worse model, and outside this course there is no
# `check` to warn you. But you can always *measure* a slope: move one entry a small step $h$ each
# way, and divide the rise by the run. This is the **central difference**,
#
# $$\frac{\partial f}{\partial w_j} \approx \frac{f(w + h\,e_j) - f(w - h\,e_j)}{2h},$$
#
# where $e_j$ is all zeros except for a 1 at position $j$. For $f(w) = w^3$ at $w = 2$, with
# $h = 0.1$, it gives $(9.261 - 6.859) / 0.2 = 12.01$, and the true slope is 12. Stepping only
# forwards would give $(9.261 - 8) / 0.1 = 12.61$, which is much worse.
#
# ### Exercise 5.3: `numerical_gradient`
#
# The first argument is itself a function: call it as `f(some_array)`.

# %% tags=["exercise"]
from coursekit.reference import numerical_gradient

# %%
check(numerical_gradient)

# %% [markdown]
# Here are twelve invented reviews with one feature: positive words minus negative words. We compare
# the derived gradient with the measured one at $w = -1$, $b = 2$. **Predict:** does the estimate
# keep improving as $h$ shrinks?

# %%
gradient, measure = working(logistic_gradient, numerical_gradient)
toy_X = np.array([[2], [-1], [0], [4], [1], [-2], [0], [3], [-1], [1], [2], [1]], dtype=float)
toy_y = np.array([1, 0, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0])
start = np.array([-1.0, 2.0])  # theta: the weight, then the bias


def toy_loss(theta: np.ndarray) -> float:
    return total_loss(toy_X, toy_y, theta[:-1], theta[-1])


derived = np.append(*gradient(toy_X, toy_y, start[:-1], start[-1]))
print("derived:  dw {:.5f}, db {:.5f}".format(*derived))
print("measured: dw {:.5f}, db {:.5f}".format(*measure(toy_loss, start, 1e-5)))
steps = np.logspace(-13, 0, 14)
show(
    plots.difference_errors(
        steps, [max(abs(measure(toy_loss, start, h) - derived)) for h in steps]
    ),
    alt="The estimate's error against h, on log scales. It makes a V, lowest near h = 0.00001.",
)

# %% [markdown]
# The two agree. Read the figure from the right: the error falls as $h$ shrinks, and then it *rises*
# again. With a tiny step the two losses differ only in their last digits, and we are measuring
# rounding. A step near $10^{-5}$ suits most purposes. Why not train with this estimate and skip the
# calculus? It needs two passes over the data for each parameter. The formula needs one for all.
#
# ## 4. Gradient descent
#
# The gradient points uphill, so step the other way, and repeat:
#
# $$\theta \leftarrow \theta - \eta\, \nabla L.$$
#
# This is **gradient descent**. The number $\eta$ (eta) is the **learning rate**. In the example by
# hand, $\eta = 0.1$ takes us from all zeros to $w = [0.15, 0.1]$ and $b = 0.05$. The score becomes
# 0.7, the prediction 0.668, and the loss falls from 0.693 to 0.403. Negative words have gained a
# positive weight! One example cannot know better; later ones will correct it.
#
# How many examples should we look at before each step? One pass through all of them is an
# **epoch**.
#
# | Method | A step uses | Steps per epoch | Character |
# |---|---|---|---|
# | **Batch** descent | All $n$ examples | 1 | The true slope, but a long wait for each step |
# | **Stochastic** descent (SGD) | One example | $n$ | Starts learning at once, but jitters |
# | **Minibatch** descent | $m$ examples, say 32 | $n / m$ | Less jitter, and fast matrix products |
#
# *Stochastic* means random: the examples are normally shuffled, so that each step is a noisy sample
# of the true slope. On data sorted by label, the model would just chase the latest class.
#
# ### Exercise 5.4: `sgd_epoch`
#
# Write one epoch of stochastic descent. Leave any shuffling to the caller.

# %% tags=["exercise"]
from coursekit.reference import sgd_epoch

# %%
check(sgd_epoch)

# %% [markdown]
# The three methods are one loop with different batch sizes. With one weight and a bias we can draw
# the whole landscape: each grey **contour** joins points of equal loss, as on a walker's map.

# %%
gradient = working(logistic_gradient)


def descend(learning_rate: float, batch_size: int, epochs: int) -> np.ndarray:
    """Every theta that descent visits on the twelve reviews."""
    rng = np.random.RandomState(0)
    path = [start]
    for _ in range(epochs):
        for batch in rng.permutation(len(toy_y)).reshape(-1, batch_size):
            theta = path[-1]
            slopes = np.append(*gradient(toy_X[batch], toy_y[batch], theta[:-1], theta[-1]))
            path.append(theta - learning_rate * slopes)
    return np.array(path)


plots.explore_descent(descend, toy_X, toy_y)

# %% [markdown]
# **Try:** with the whole batch, set the learning rate to 0.01, then 0.3, then 1. Go back to 0.3 and
# change the batch size to 4, then 1.
#
# **Notice:** at 0.01 every step helps, but they are too short to arrive. At 0.3 ten steps are
# enough. At 1 the steps leap back and forth across the valley, and never come to rest. Smaller
# batches wander, and never quite settle, because single examples keep pulling even where their
# pulls add up to nothing. The usual remedy is to lower the learning rate as training goes on.
#
# ### One valley
#
# Could the walker be trapped in a hollow, with a deeper valley elsewhere? Not here. The loss is
# **convex**: the straight line between any two points on its surface never passes below the
# surface. To see why, recall that one example's slope in $z$ is $\hat y - y$. That only ever grows
# as $z$ grows, so the curve always bends upwards. The score is linear in $\theta$, which keeps that
# shape, and a sum of convex functions is convex.
#
# It follows that **every local minimum is a global one**: if some other point were lower, the line
# towards it would lead downhill from where we stand. You may hear this shortened to "there is one
# minimum, and gradient descent is sure to find it". That promises too much, in three ways.
#
# 1. **The steps must be short enough**, as you have just seen.
# 2. **There may be many equally good minima.** If two features are always equal, only the sum of
#    their weights matters, and the valley has a level floor.
# 3. **There may be no minimum at all.** This one deserves its own section.
#
# ## 5. Overfitting and the L2 penalty
#
# Data is **separable** if some flat boundary has every example strictly on its own side. Take four
# such examples. **Predict** the weight on which descent will settle.

# %%
gradient = working(logistic_gradient)
apart_X, apart_y = np.array([[-2.0], [-1.0], [1.0], [2.0]]), np.array([0, 0, 1, 1])
weight = np.zeros(1)
for step in range(1, 10_001):  # these examples are symmetric, so the bias can stay at 0
    weight = weight - np.array(gradient(apart_X, apart_y, weight, 0.0)[0])
    if step in (10, 100, 1000, 10_000):
        loss = total_loss(apart_X, apart_y, weight, 0.0)
        print(f"after {step:>5} steps: weight {weight[0]:.2f}, loss {loss:.4f}")

# %% [markdown]
# It never settles. Once every example is on its right side, a larger weight makes every prediction
# surer and the loss smaller. On the strength of four examples, the model heads for total certainty.
#
# With text this is the normal case, because there are often more words than documents. If some
# actor's name happens to occur in just one training review, a huge weight on that name gets the
# review right at no cost. The model fits accidents of the training data, and does worse on new
# data. That is **overfitting**. **Regularisation** discourages it, by adding a charge $R(\theta)$
# for complicated models. The commonest is the **L2 penalty**, the sum of the squared weights. We
# minimise the **objective**
#
# $$J = L + \lambda \sum_{j=1}^d w_j^2.$$
#
# Now a weight must save more loss than it costs. Squaring makes one large weight dearer than
# several small ones: $[2, 0]$ costs $4\lambda$, and $[1, 1]$ costs $2\lambda$. The bias is not
# penalised, since it belongs to no word and only says how the classes are balanced.
#
# We call $\lambda$ (lambda) the `strength`. Jurafsky and Martin write $\alpha$, which is no
# relation to the smoothing of lesson 02. They also *maximise* the log likelihood *minus* the
# penalty, which is the same problem with the sign changed.
#
# ### Exercise 5.5: `l2_penalty`
#
# Return the penalty and its gradient. This derivative is yours to work out.

# %% tags=["exercise"]
from coursekit.reference import l2_penalty

# %%
check(l2_penalty)

# %%
gradient, penalty = working(logistic_gradient, l2_penalty)
weight = np.zeros(1)
for step in range(1, 1001):
    slope = np.add(gradient(apart_X, apart_y, weight, 0.0)[0], penalty(weight, 0.1)[1])
    weight = weight - 0.5 * slope
    if step in (10, 100, 1000):
        print(f"after {step:>4} steps: weight {weight[0]:.2f}")
show(
    plots.runaway(apart_X[:, 0], apart_y, strength=0.1),
    alt="On separable data the loss alone falls for ever as the weight grows. With the penalty "
    "the curve turns upwards, and has a minimum.",
)

# %% [markdown]
# The solid curve is convex, and has no lowest point. The penalty bends it up into a bowl. With any
# strength above 0, and both classes in the data, there is exactly one minimum. The penalty's part
# of each step shrinks every weight by a fixed fraction, so it is also known as **weight decay**.
#
# ## 6. Training on real reviews
#
# Now for the thousand sliders. We take 12,000 of the long film reviews (Maas et al. 2011). There is
# a feature for each of the 1,000 commonest words: 1 if the review has the word, and 0 if not. Your
# `sgd_epoch` trains on 3,000 reviews, which are already shuffled, at three learning rates.

# %%
from coursekit.models import BagOfWords

reviews = datasets.load("reviews", limit=12_000)
bag = BagOfWords(binary=True, max_words=1000)
train_X = bag.fit_transform(reviews.train.docs[:3000]).toarray().astype(float)
train_y = reviews.train.y[:3000]
dev_X, dev_y = bag.transform(reviews.dev.docs).toarray().astype(float), reviews.dev.y

epoch = working(sgd_epoch)
dev_losses = {}
for rate in progress_bar([0.0003, 0.01, 0.1], "Training"):
    w, b = np.zeros(1000), 0.0
    dev_losses[rate] = [total_loss(dev_X, dev_y, w, b) / len(dev_y)]
    for _ in range(5):
        w, b = epoch(train_X, train_y, np.array(w), b, rate)
        dev_losses[rate].append(total_loss(dev_X, dev_y, w, b) / len(dev_y))
    if rate == 0.01:
        print(f"dev accuracy at rate 0.01: {np.mean(decide(dev_X, w, b) == dev_y):.0%}")
show(
    plots.training_curves(dev_losses),
    alt="Dev loss over five epochs. It creeps down at rate 0.0003, drops quickly at 0.01, and at "
    "0.1 ends higher than it began.",
)

# %% [markdown]
# You have trained a real classifier from nothing. All three runs begin at 0.693 a review, the loss
# of knowing nothing. The smallest rate creeps. The middle one does most of its learning in the
# first epoch. The largest makes big weights out of single reviews, and its confident errors leave
# it with a worse loss than it started with. When you choose a rate, try values a factor of 3 or 10
# apart, and watch a curve like this one.
#
# ### Choosing the strength
#
# To make overfitting easy to see, we keep only 400 training reviews for our 1,000 weights. And to
# get right to the minimum, we hand your two gradients to SciPy's **L-BFGS**, a relative of batch
# descent that chooses its own steps from how the gradient has been changing.

# %%
from scipy.optimize import minimize

gradient, penalty = working(logistic_gradient, l2_penalty)
few_X, few_y = train_X[:400], train_y[:400]


def objective(theta: np.ndarray, strength: float) -> tuple[float, np.ndarray]:
    """J on the 400 reviews, and its gradient."""
    w, b = theta[:-1], theta[-1]
    dw, db = gradient(few_X, few_y, w, b)
    charge, pull = penalty(w, strength)
    return total_loss(few_X, few_y, w, b) + charge, np.append(np.add(dw, pull), db)


fits = {}
for strength in progress_bar([0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], "Fitting"):
    theta = minimize(objective, np.zeros(1001), (strength,), "L-BFGS-B", jac=True, tol=1e-12).x
    fits[strength] = theta[:-1], theta[-1]

plots.explore_strength(fits, (few_X, few_y), (dev_X, dev_y), bag.get_feature_names_out())

# %% [markdown]
# **Try:** start at the left and raise the strength a notch at a time. Watch the two accuracies, and
# which words are on the list.
#
# **Notice:** with almost no penalty, the model gets every training review right, yet its dev loss
# is worse than that of knowing nothing. Some of its largest weights are on words that say nothing
# about quality. As the strength grows, the training loss gets worse while the dev loss gets better.
# Too far to the right, all the weights are crushed and both losses head for 0.693: that is
# **underfitting**. The strength is chosen on dev data, like alpha in lesson 02.

# %% tags=["quiz"]
quiz(
    "You choose the strength that gives the lowest cross-entropy on the training set. Which wins?",
    [
        (
            "The one that does best on new reviews",
            False,
            "The training loss cannot see overfitting: fitting accidents is what lowers it.",
        ),
        (
            "The smallest that you tried",
            True,
            "Any penalty pulls the weights away from those that suit the training set best. That "
            "is why the choice needs data that the model was not trained on.",
        ),
        (
            "The largest that you tried",
            False,
            "That gives the smallest weights, but the highest training loss.",
        ),
    ],
)

# %% [markdown]
# Convexity makes a prediction: anyone who minimises the same objective must find the same weights.
# By default scikit-learn uses $\lambda = \frac12$. Dividing our objective by $2\lambda$ does not
# move its minimum, and leaves just that penalty, with a weight of $1 / (2\lambda)$ on each loss.

# %%
from sklearn import linear_model

our_w, our_b = fits[3]
theirs = linear_model.LogisticRegression(tol=1e-8, max_iter=1000)
theirs.fit(few_X, few_y, sample_weight=1 / (2 * 3))
print("same weights, to within 0.001:", np.allclose(our_w, theirs.coef_[0], atol=1e-3))
print(f"our dev accuracy: {np.mean(decide(dev_X, our_w, our_b) == dev_y):.0%}")
print(f"scikit-learn's:   {theirs.score(dev_X, dev_y):.0%}")

# %% [markdown]
# ### Naive Bayes or logistic regression?
#
# Both are linear classifiers; they differ in how they choose the weights. Let us race them as the
# training set grows, on the snippets (Pang and Lee 2005) and on the long reviews. We use the models
# in `coursekit.models`, which do what you have written but on sparse matrices, with alpha and
# strength both left at 1. Small samples are noisy, so we average over up to five of each size.
# **Predict** the winner.

# %%
from coursekit.models import LogisticRegression, NaiveBayes


def race(data: datasets.Dataset) -> dict[int, np.ndarray]:
    """For each training size, the dev accuracies of naive Bayes and of logistic regression."""
    bag = BagOfWords(binary=True, max_words=10_000)
    X, y, dev = bag.fit_transform(data.train.docs), data.train.y, bag.transform(data.dev.docs)
    accuracies = {}
    for size in progress_bar([100, 300, 1000, 3000, len(y)], data.name):
        samples = []
        for first in range(0, len(y) - size + 1, size)[:5]:
            rows = slice(first, first + size)
            seen = np.flatnonzero(X[rows].sum(axis=0))  # a model knows only its sample's words
            fitted = [
                m.fit(X[rows][:, seen], y[rows]) for m in (NaiveBayes(), LogisticRegression())
            ]
            samples.append([model.score(dev[:, seen], data.dev.y) for model in fitted])
        accuracies[size] = np.mean(samples, axis=0)
    return accuracies


results = {"snippets": race(datasets.load("snippets")), "long reviews": race(reviews)}
for name, accuracies in results.items():
    bayes, logistic = accuracies[max(accuracies)]
    print(f"all {max(accuracies)} {name}: naive Bayes {bayes:.0%}, logistic {logistic:.0%}")
show(
    plots.learning_curves(results),
    alt="Dev accuracy against training size. On snippets naive Bayes stays ahead. On long reviews "
    "the two start close together, and logistic regression pulls ahead with thousands of reviews.",
)

# %% [markdown]
# Neither always wins. A snippet has about 20 words, so even thousands of them are little evidence,
# and naive Bayes stays ahead: its strong assumption leaves it less freedom to fit accidents. On the
# long reviews the two are close at first. With thousands of reviews logistic regression pulls away,
# because it now has the data to learn how words overlap, while naive Bayes goes on counting shared
# evidence twice. As a rule of thumb, assumptions help when data is scarce, and hold you back when
# it is plentiful. Both models are cheap, so try both.

# %% [markdown] tags=["question"]
# ### Written question 5.1: a word seen once
#
# The word *zeppelin* occurs in exactly one training review, which is positive. Its weight starts at
# 0, and you train by batch descent with a small learning rate and no penalty.
#
# Use the formula for the gradient to say which way that weight moves, and whether it ever stops.
# What changes with an L2 penalty: what must be true of the weight where descent comes to rest? Why
# is that likely to be better on new reviews?

# %% [markdown] tags=["model-answer"]
# The feature is 1 in that review and 0 in all the others, so the sum has one term:
# $\partial L / \partial w_j = \hat y - 1$. A sigmoid is always below 1, so this is always negative,
# and every step raises the weight. The steps get shorter as $\hat y$ nears 1, but never stop.
#
# The penalty adds $2 \lambda w_j$ to the slope. Descent rests where the two cancel, at
# $w_j = (1 - \hat y) / (2\lambda)$, which is less than $1 / (2\lambda)$. One review is weak
# evidence that the word signals praise. With a small weight, the word cannot overrule the rest of a
# new review in which it happens to occur.
#
# **Rubric (3 points).** 1 for a slope that is always negative, so that the weight keeps growing; 1
# for the balance between the error and $2 \lambda w_j$; 1 for the link to overfitting.

# %% [markdown]
# ## Recap
#
# - Cross-entropy is minus the log of the probability given to the true labels. It runs from 0 to
#   infinity, and punishes confident errors hardest.
# - Its gradient is error times feature, summed over the examples. Central differences test it.
# - Descent steps against the gradient of all the examples, a few, or one. Too small a learning rate
#   creeps, and too large a one overshoots.
# - The loss is convex, so every local minimum is global. On separable data it has no minimum.
# - The L2 penalty restores the minimum and curbs overfitting. Choose its strength on dev data.
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $y_i$, $\hat y_i$ | `y`, `y_hat` | Example $i$'s true label, and the model's $P(y = 1)$ for it |
# | $x_{ij}$ | `X[i, j]` | Feature $j$ of example $i$ |
# | $\theta$ | `theta` | All the parameters: the weights $w$, then the bias $b$ |
# | $L$ | `total_loss` | The cross-entropy, summed over the examples |
# | $\nabla L$ | `dw`, `db` | Its gradient: a slope for each parameter |
# | $h$ | `h` | The step of a central difference |
# | $\eta$ | `learning_rate` | How far descent moves for each unit of slope |
# | $\lambda$ | `strength` | The strength of the L2 penalty |
# | $J$ | `objective` | The loss plus the penalty |

# %%
progress("05")

# %% [markdown]
# ## Check and hand in
#
# Choose **Kernel → Restart Kernel and Run All Cells**, and save. In a JupyterLab terminal, run
# `coursekit check 05_ce_gradient.ipynb` to see your score. Make sure that you have answered the
# written question, and hand in the `.ipynb` file.
