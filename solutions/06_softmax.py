# %% [markdown]
# # 06 · Softmax
#
# **Which section of the newspaper does this article belong in?** A sigmoid can say yes or no, but
# a newspaper has five sections, and there are ten digits. This lesson gives every class a score
# and makes the scores compete for one unit of probability. The function that runs the contest is
# called **softmax**. It is also the last step of a large language model, where the classes are the
# words that might come next.
#
# By the end you will be able to
#
# - turn any scores into probabilities, without overflow;
# - compute the cross-entropy of many classes, derive its gradient, and train with your own code;
# - show that lessons 04 and 05 were the two-class case of this one;
# - read a confusion matrix, and a trained model's weights;
# - swap the linear scorer for a neural network, and say what stays the same.
#
# Allow about 90 minutes. You need the sigmoid from lesson 04, and cross-entropy and gradient
# descent from lesson 05. If you are stuck, `hint("softmax")` gives a nudge, and
# `solution("softmax")` shows an answer.

# %%
import numpy as np
from sklearn import linear_model, metrics

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import progress_bar, quiz, show
from coursekit.figures import softmax as plots
from coursekit.models import BagOfWords, HiddenLayerClassifier, LogisticRegression
from coursekit.reference import binary_cross_entropy, numerical_gradient, sigmoid

# %% [markdown]
# ## 1. One class out of many
#
# In **multiclass classification**, each input belongs to *exactly one* of $K$ classes: never two,
# and never none. We learn from inputs with their classes, and predict the class of a new input.
#
# | Input | Classes |
# |---|---|
# | A news article | The sections of the paper |
# | An email | The folders that it could be filed in |
# | A command spoken to a car | The actions that the car can take |
# | A handwritten character | The letters: every way of writing an A is the one class A |
# | A photograph of an object | Kinds of object: duck, laptop, tyre (Caltech 256 has 256 kinds) |
#
# An email sits in one folder, but it can carry any number of *tags*. Choosing tags is a different
# problem, called **multi-label classification**. There, saying yes to one label does not mean
# saying no to the others, so you can give each label a binary classifier of its own.

# %% tags=["quiz"]
quiz(
    "Which of these is a multiclass problem, as just defined?",
    [
        (
            "Listing the allergens in a recipe",
            False,
            "A recipe can have several allergens, or none. That is multi-label.",
        ),
        (
            "Naming the day of the week on which a letter was posted",
            True,
            "There are seven classes, and exactly one of them is right.",
        ),
        (
            "Giving a film its genres, such as comedy and romance",
            False,
            "A romantic comedy has both, so the genres do not exclude each other: multi-label.",
        ),
        (
            "Estimating how many dollars a film will earn",
            False,
            "The answer is a quantity, not one of a fixed set of classes. That is regression.",
        ),
    ],
)

# %% [markdown]
# ## 2. Score every class, and take the best
#
# Suppose that we have a function $\text{score}(x, i)$, which gives a real number for an input $x$
# and a class $i$: the higher, the better the class suits the input. Write $s_i$ for short. To
# predict, try every class and keep the best:
#
# $$\hat y = \operatorname*{argmax}_i \; s_i .$$
#
# The max of some numbers is the highest of them, and the **argmax** is the *position* of the
# highest. Books often number the classes from 1 to $K$. We number them from 0 to $K - 1$, so that
# a class is an index into an array.
#
# Nothing so far says how the scores are made. Any function will do, if it has parameters that we
# can learn. The simplest is **linear**: each class has its own weights $W_i$ and bias $b_i$, and
#
# $$s_i = W_i \cdot x + b_i .$$
#
# Stack the $W_i$ as the rows of a $(K, d)$ matrix $W$, where $d$ is the number of features. Here
# are three sections, and three features that count words.
#
# | Class $i$ | *goal* | *market* | *vote* | Bias |
# |---|---|---|---|---|
# | 0, sport | 2 | −0.5 | −1 | 0.5 |
# | 1, business | −0.5 | 1.5 | 0 | 0 |
# | 2, politics | 0 | 0.5 | 2 | −0.5 |
#
# The headline "Goal scorer goes on the market" has $x = (1, 1, 0)$. Sport scores
# $2 - 0.5 + 0.5 = 2$. **Predict** the other two scores before you run the cell.

# %%
sections = ["sport", "business", "politics"]
W = np.array([[2, -0.5, -1], [-0.5, 1.5, 0], [0, 0.5, 2]])
b = np.array([0.5, 0, -0.5])
x = np.array([1, 1, 0])

scores = W @ x + b
print("scores:", scores.tolist(), " prediction:", sections[scores.argmax()])

# %% [markdown]
# For a batch `X` with an example in each row, `X @ W.T + b` gives all the scores at once: an
# $(n, K)$ array, with a row for each example and a column for each class.
#
# ## 3. From scores to probabilities
#
# Sport wins, but how sure should we be? We want a probability for each class: $K$ numbers that are
# not negative and add up to 1, which is called a **categorical distribution**. Dividing each score
# by the total does not work. Scores of $(2, 1, -1)$ would give the last class a probability of
# $-0.5$, and $(1, 0, -1)$ would have us divide by zero.
#
# So first make the scores positive, with a function that keeps their order: the exponential. Then
# divide by the total. That is softmax:
#
# $$p_i = P(i \mid x) = \frac{e^{s_i}}{\sum_{j} e^{s_j}} .$$
#
# The numerator is the class's **unnormalised probability**. The denominator, the **normaliser**,
# adds those up over all the competing classes. For the headline:
#
# | Class | Score | Exponential | Divided by 11.107 |
# |---|---|---|---|
# | sport | 2 | 7.389 | 0.665 |
# | business | 1 | 2.718 | 0.245 |
# | politics | 0 | 1.000 | 0.090 |
#
# A hard maximum would give sport everything. This *soft* one gives it the most, and leaves some
# for the others. The order is kept, so the most probable class is the one with the highest score.
#
# **Predict:** what are the probabilities for the scores $(1002, 1001, 1000)$? And what will a
# computer say?

# %%
with np.errstate(over="ignore", invalid="ignore"):
    for offset in (1000, -1000):
        exponentials = np.exp(scores + offset)
        shares = exponentials / exponentials.sum()
        print(f"{(scores + offset).tolist()} -> {exponentials.tolist()} -> {shares.tolist()}")

# %% [markdown]
# A float cannot hold $e^s$ once $s$ is above about 709, and rounds it to 0 below about $-745$. We
# get infinity over infinity, or 0 over 0, and both are `nan`, "not a number". Yet the true answer
# is harmless. Subtract any number $c$ from all the scores, and it cancels:
#
# $$\frac{e^{s_i - c}}{\sum_j e^{s_j - c}} = \frac{e^{-c} \, e^{s_i}}{e^{-c} \sum_j e^{s_j}}
# = p_i .$$
#
# **Only the gaps between the scores matter.** So both rows above should have come out as 0.665,
# 0.245 and 0.090. This is also the cure: choose $c$ to be the example's *highest* score. Then no
# exponential is above 1, and one of them is exactly 1, so the total cannot be 0.
#
# ### Exercise 6.1: `softmax`
#
# Write a softmax that is safe for such scores. It must work for one example and for a batch. In a
# batch, think about which numbers each maximum and each total should be taken over.

# %% tags=["exercise"]
from coursekit.reference import softmax

# %%
check(softmax)

# %%
to_probabilities = working(softmax)
for offset in (0, 1000, -1000):
    p = to_probabilities(scores + offset)
    print(f"{(scores + offset).tolist()} -> {np.round(p, 3).tolist()}")
show(
    plots.three_steps(scores, to_probabilities(scores), sections),
    alt="The scores 2, 1 and 0 become the exponentials 7.39, 2.72 and 1, and then the "
    "probabilities 0.665, 0.245 and 0.09.",
)

# %% [markdown]
# On the left, the bars go down in equal *steps*. In the middle they go down by equal *factors*:
# each point of score multiplies by $e$, about 2.72. The right panel has the same shape as the
# middle one, on a scale where the bars add up to 1.
#
# **Try** raising the score of business alone. Put it back, and move "add to all". Then take
# "multiply all by" to each end of its range.

# %%
plots.explore_scores(working(softmax))

# %% [markdown]
# **Notice** that sport loses probability when business gains, although its own score has not
# moved: the classes compete. Adding to all the scores changes nothing on the right. Multiplying
# does, because it changes the gaps. At 0 the classes get a third each, and at 5 the winner takes
# nearly everything.

# %% tags=["quiz"]
quiz(
    "The scores are (2, 1, 0). The third rises to 5. What happens to P(sport) / P(business)?",
    [
        (
            "It falls, because sport has the most to lose",
            False,
            "Sport loses more in absolute terms, but both are divided by the same new total.",
        ),
        (
            "It stays the same",
            True,
            "The normaliser cancels in a ratio, which leaves exp(2 - 1). Both shrink alike.",
        ),
        (
            "It rises, because business is squeezed out first",
            False,
            "No class goes first. Write the ratio out, and see what happens to the denominators.",
        ),
    ],
)

# %% [markdown]
# ## 4. The loss
#
# To learn the weights, we need a loss that punishes a scorer for not favouring the true class $y$.
# There are two common choices. The hinge loss is the subject of lesson 07. The other is lesson
# 05's idea: make the true class probable, by charging minus the log of its probability.
#
# $$L = -\log p_y$$
#
# This is the **cross-entropy loss**, or **log loss**. If the headline is really sport, it costs
# $-\log 0.665 = 0.41$. If it is business, it costs 1.41, and if politics, 2.41. You will often
# meet it in a second form,
#
# $$L = -\sum_{i} [i = y] \, \log p_i ,$$
#
# where the **indicator** $[i = y]$ is 1 if $i$ is the true class, and otherwise 0. The indicators
# of an example make a **one-hot** vector, such as $(0, 1, 0)$ for business. All the terms but one
# are multiplied by 0, so the two forms are equal. The wrong classes still count, through the
# normaliser inside $p_y$.
#
# The next cell tries both forms, and then a model that is very sure and wrong.

# %%
to_probabilities = working(softmax)
p = to_probabilities(scores)
one_hot = np.array([0, 1, 0])
print(f"business: first form {-np.log(p[1]):.3f}, second form {-np.sum(one_hot * np.log(p)):.3f}")

p = to_probabilities(np.array([1000.0, 0.0, 0.0]))
with np.errstate(divide="ignore"):
    print(f"business, 1000 behind: probability {p[1]:.1f}, loss {-np.log(p[1]):.1f}")

# %% [markdown]
# Even a safe softmax cannot save us here. The probability is about $e^{-1000}$, which underflows
# to 0, and its log is lost. One infinite loss spoils the sum over a whole data set. As in lesson
# 02, the cure is to stay in log space. Take the log of the softmax on paper:
#
# $$L = -\log \frac{e^{s_y}}{\sum_j e^{s_j}} = \log \sum_j e^{s_j} \;-\; s_y .$$
#
# The first term is called the **log-sum-exp** of the scores. For the headline it is
# $\log 11.107 = 2.41$, and taking away each score gives the three losses above. For the model
# that was sure and wrong, the loss is $1000 - 0$: large, but finite.
#
# ### Exercise 6.2: `softmax_cross_entropy`
#
# Write the loss of a batch, from its scores. As always in this course, it is the *sum* over the
# examples. There are still exponentials in the formula, so they need the same care as before.

# %% tags=["exercise"]
from coursekit.reference import softmax_cross_entropy

# %%
check(softmax_cross_entropy)

# %% [markdown]
# **Predict:** training starts with all weights and biases at 0. What does one example cost then,
# with 5 classes?

# %%
loss = working(softmax_cross_entropy)
print(f"business, 1000 behind: {loss(np.array([[1000.0, 0.0, 0.0]]), np.array([1])):.1f}")
for size in (2, 5, 10):
    cost = loss(np.zeros((1, size)), np.array([0]))
    print(f"{size} equal scores: {cost:.3f}   log {size} = {np.log(size):.3f}")

# %% [markdown]
# Equal scores give each class $1/K$, so the loss is $\log K$. Remember this as a test. If a model
# starts from zero weights and its loss per example is anything else, there is a bug.
#
# ## 5. The gradient
#
# How does $L = \log \sum_j e^{s_j} - s_y$ change with one score $s_i$? The derivative of a log is
# 1 over what is inside it, and only one term of the sum contains $s_i$. So the first part gives
# $e^{s_i} / \sum_j e^{s_j}$, which is $p_i$ again. The second part gives $-1$ if $i$ is the true
# class, and otherwise nothing. Together,
#
# $$\frac{\partial L}{\partial s_i} = p_i - [i = y] .$$
#
# Call this the **error** of class $i$: what the model said, minus what it should have said. Now
# $s_i = W_i \cdot x + b_i$, and no other score contains $W_i$ or $b_i$. By the chain rule,
#
# $$\frac{\partial L}{\partial W_i} = \big(p_i - [i = y]\big)\, x ,
# \qquad \frac{\partial L}{\partial b_i} = p_i - [i = y] .$$
#
# It is lesson 05's "error times input", once for each class. Suppose that the headline, with
# $x = (1, 1, 0)$, is really business.
#
# | Class | $p_i$ | $[i = y]$ | Error | Gradient of $W_i$ |
# |---|---|---|---|---|
# | sport | 0.665 | 0 | 0.665 | (0.665, 0.665, 0) |
# | business | 0.245 | 1 | −0.755 | (−0.755, −0.755, 0) |
# | politics | 0.090 | 0 | 0.090 | (0.090, 0.090, 0) |
#
# Descent steps *against* the gradient. So business gains weight on the two words in the headline,
# and each wrong class loses weight in proportion to the probability that it took. The errors add
# up to 0. The weights of *vote* are left alone, since the word is not there.
#
# ### Exercise 6.3: `softmax_gradient`
#
# Write the gradient for a batch: the sum of its examples' gradients. You may call your `softmax`.
# A loop over the examples is a good first version. Once it passes, try to do without the loop.

# %% tags=["exercise"]
from coursekit.reference import softmax_gradient

# %%
check(softmax_gradient)

# %% [markdown]
# Never trust a derivative that you have not checked. Lesson 05's `numerical_gradient` nudges each
# weight and watches the loss, with no calculus at all. It takes a vector, so we pass it
# `W.ravel()`, the rows of `W` laid end to end.

# %%
loss, gradient = working(softmax_cross_entropy, softmax_gradient)
one_row, business = np.array([x]), np.array([1])

dW, db = gradient(one_row, business, W, b)
nudged = numerical_gradient(
    lambda w: loss(one_row @ w.reshape(3, 3).T + b, business), W.ravel(), 1e-5
)
for section, row in zip(sections, dW):
    print(f"{section:<9}", "".join(f"{value:z7.3f}" for value in row))
print("agrees with the numerical gradient:", np.allclose(np.ravel(dW), nudged, atol=1e-6))

# %% [markdown]
# A linear scorer, softmax and cross-entropy together are called **multinomial logistic
# regression**, or softmax regression. You now have all of it. Before we train it, here are two
# other ways of looking at it.
#
# ## 6. Features of the input and the class together
#
# With two classes, a weight's sign said which class its feature spoke for. With three, one sign is
# not enough. Take sentiment with the classes positive, negative and neutral, and the feature "the
# document contains an exclamation mark". It suggests a strong feeling of either kind. So it needs
# a different weight for each class, and one way to say so is that a feature $f(x, i)$ looks at
# *both* the input and a candidate class. The idea of this example is from Jurafsky and Martin's
# *Speech and Language Processing* (3rd edition draft); the weights are ours.
#
# | Feature | Is 1 when | Weight |
# |---|---|---|
# | $f_0(x, i)$ | $x$ contains "!" and $i$ is positive | 1.5 |
# | $f_1(x, i)$ | $x$ contains "!" and $i$ is negative | 1 |
# | $f_2(x, i)$ | $x$ contains "!" and $i$ is neutral | −2 |
#
# Now there is *one* weight vector $w$ for all the classes, and
# $\text{score}(x, i) = w \cdot f(x, i)$. For a document with an exclamation mark,
# $f(x, \text{negative}) = (0, 1, 0)$, so negative scores 1. These are called **joint features**.
# With $d$ features of the input, $f(x, i)$ has $K$ blocks of $d$ places. The candidate's block
# holds $x$, and the others are switched off.
#
# ### Exercise 6.4: `joint_features`
#
# Build $f(x, i)$.

# %% tags=["exercise"]
from coursekit.reference import joint_features

# %%
check(joint_features)

# %%
f, to_probabilities = working(joint_features, softmax)

w = np.array([1.5, 1, -2])
for text, exclaims in (("What a film!", 1.0), ("It is a film.", 0.0)):
    p = to_probabilities(np.array([w @ f(np.array([exclaims]), i, 3) for i in range(3)]))
    print(f"{text:<14} positive {p[0]:.2f}, negative {p[1]:.2f}, neutral {p[2]:.2f}")

joint_scores = np.array([W.ravel() @ f(x, i, 3) + b[i] for i in range(3)])
print("headline, a row of W for each class:", (W @ x + b).tolist())
print("headline, one long weight vector:   ", joint_scores.tolist())

# %% [markdown]
# The exclamation mark all but rules out neutral, and leaves the other two to fight it out. The
# last two lines show that this is the same model as before, with the rows of $W$ laid end to end.
#
# Why have two notations? Joint features need not come in blocks. "The text contains the name of
# class $i$" is a single feature, whose one weight is shared by all the classes. That matters when
# there are too many classes to give each its own row, as when the class is a whole parse tree.
#
# ## 7. Two classes
#
# Softmax works for $K = 2$, where we already had a model. But logistic regression has one weight
# vector and a sigmoid, $\sigma(z) = 1 / (1 + e^{-z})$, while softmax has two weight vectors. Have
# we found a second, more powerful way to classify into two classes?

# %% [markdown] tags=["question"]
# ### Written question 6.1: softmax and the sigmoid
#
# Write out softmax's $P(1 \mid x)$ for two classes with scores $s_0$ and $s_1$. Show that it is
# $\sigma(z)$ for some $z$, and say what $z$ is. If both scores are linear, what are the weights and
# bias of the logistic regression that gives the same probabilities? Does the second weight vector
# let softmax express anything more?

# %% [markdown] tags=["model-answer"]
# Divide the numerator and the denominator by $e^{s_1}$:
#
# $$P(1 \mid x) = \frac{e^{s_1}}{e^{s_0} + e^{s_1}} = \frac{1}{1 + e^{-(s_1 - s_0)}}
# = \sigma(s_1 - s_0).$$
#
# So $z = s_1 - s_0$, the lead of class 1. With linear scores,
# $z = (W_1 - W_0) \cdot x + (b_1 - b_0)$, which is logistic regression with $w = W_1 - W_0$ and
# the bias $b_1 - b_0$. The second vector adds nothing. Adding the same vector to both rows changes
# no probability, so we may as well fix $W_0 = 0$ and $b_0 = 0$. The sigmoid is a two-class softmax
# in which class 0 always scores 0.
#
# **Rubric (3 points).** 1 for deriving $\sigma(s_1 - s_0)$; 1 for the weights and the bias as
# differences, in the right order; 1 for saying why the two models can express the same things.

# %% [markdown]
# ### Exercise 6.5: `two_class_weights`
#
# Turn your answer into code. The cell after the check tries it on a random two-class model and 40
# random inputs.

# %% tags=["exercise"]
from coursekit.reference import two_class_weights

# %%
check(two_class_weights)

# %%
to_probabilities, as_one_vector = working(softmax, two_class_weights)
random = np.random.RandomState(0)
W2, b2, X2 = random.normal(size=(2, 3)), random.normal(size=2), random.normal(size=(40, 3))
scores2 = X2 @ W2.T + b2

w, bias = as_one_vector(W2, b2)
z = X2 @ w + bias
by_softmax = to_probabilities(scores2)[:, 1]
print("the same probabilities:", np.allclose(by_softmax, sigmoid(z)))
show(
    plots.two_classes(z, by_softmax, sigmoid(z)),
    alt="Forty circles, for softmax's probabilities, all lie on the S-shaped curve of the sigmoid.",
)

# %% [markdown]
# Each circle is one input, scored by softmax with two weight vectors. The curve is lesson 04's
# model with one, and every circle is on it. The models agree. Do their losses?

# %% [markdown] tags=["question"]
# ### Written question 6.2: two labels give the logistic loss
#
# Lesson 05's loss, also called the **logistic loss**, is
# $-\big(y \log \hat y + (1 - y) \log(1 - \hat y)\big)$, where $y$ is 0 or 1 and
# $\hat y = \sigma(z)$ is the probability of class 1. Show that this lesson's cross-entropy is the
# same loss when there are two classes. Then write the label as $t = +1$ for class 1 and $t = -1$
# for class 0, and show that the loss is also $\log(1 + e^{-tz})$.

# %% [markdown] tags=["model-answer"]
# With two classes, the indicator form has two terms:
#
# $$L = -[y = 1] \log p_1 - [y = 0] \log p_0 .$$
#
# As $y$ is 0 or 1, $[y = 1] = y$ and $[y = 0] = 1 - y$. By question 6.1, $p_1 = \sigma(z) = \hat y$
# with $z = s_1 - s_0$, and the probabilities add up to 1, so $p_0 = 1 - \hat y$. Putting these in
# gives $L = -\big(y \log \hat y + (1 - y) \log(1 - \hat y)\big)$.
#
# For the second form, $1 - \sigma(z) = \sigma(-z)$. So the true class has the probability
# $\sigma(z)$ when $t = +1$ and $\sigma(-z)$ when $t = -1$, which is $\sigma(tz)$ in both cases.
# Then $L = -\log \sigma(tz) = \log(1 + e^{-tz})$.
#
# **Rubric (3 points).** 1 for writing the indicators as $y$ and $1 - y$, or treating both labels in
# turn; 1 for $p_1 = \hat y$ and $p_0 = 1 - \hat y$; 1 for reaching $\log(1 + e^{-tz})$ for both
# labels.

# %% [markdown]
# A proof can hide a slip, so here are all three losses on the 40 inputs, with random labels.

# %%
loss = working(softmax_cross_entropy)
y2 = np.random.RandomState(1).randint(2, size=40)
t = 2 * y2 - 1

print(f"cross-entropy of two scores  {loss(scores2, y2):.4f}")
print(f"lesson 05's loss             {binary_cross_entropy(y2, sigmoid(z)):.4f}")
print(f"log(1 + exp(-t z))           {np.log(1 + np.exp(-t * z)).sum():.4f}")

# %% [markdown]
# ## 8. Sorting the news
#
# The data are BBC articles in five sections, collected by Greene and Cunningham (2006). Our
# features say which of the 1,000 most frequent words an article contains. The training loop is
# lesson 05's minibatch descent, with your gradient in it. Each batch pays its share of the L2
# penalty, which applies to all of $W$ and not to the biases.

# %%
news = datasets.load("news")
bag = BagOfWords(binary=True, max_words=1000)
X, y = bag.fit_transform(news.train.docs).toarray().astype(float), news.train.y
X_test, y_test = bag.transform(news.test.docs).toarray(), news.test.y
print(news)

# %%
loss, gradient = working(softmax_cross_entropy, softmax_gradient)
n, K = len(y), len(news.classes)
strength, learning_rate, batch_size = 1.0, 0.005, 32

W_news, b_news = np.zeros((K, X.shape[1])), np.zeros(K)
losses = [loss(X @ W_news.T + b_news, y) / n]
random = np.random.RandomState(0)
for _ in progress_bar(range(10), "Epochs"):
    order = random.permutation(n)
    for start in range(0, n, batch_size):
        batch = order[start : start + batch_size]
        dW, db = gradient(X[batch], y[batch], W_news, b_news)
        W_news = W_news - learning_rate * (dW + 2 * strength * W_news * len(batch) / n)
        b_news = b_news - learning_rate * db
    losses.append(loss(X @ W_news.T + b_news, y) / n)

predicted = (X_test @ W_news.T + b_news).argmax(axis=1)
print(f"loss per example: {losses[0]:.3f} at the start, {losses[-1]:.3f} after 10 epochs")
print(f"test accuracy: {np.mean(predicted == y_test):.3f}")
show(
    plots.descent(losses, K),
    alt="The training loss starts at log 5, falls steeply in the first epoch, then levels off.",
)

# %% [markdown]
# The curve starts on the dotted line at $\log 5$, as it should, and the first epoch does most of
# the work.
#
# Accuracy says how often the model is wrong, but not *how*. A **confusion matrix** does. It has a
# row for each true class and a column for each predicted class, and counts the test articles that
# fall in each cell. **Predict:** which sections will be taken for each other?

# %%
confusions = metrics.confusion_matrix(y_test, predicted)
show(
    plots.confusion(confusions, news.classes),
    alt="A confusion matrix of five news sections. Nearly all articles are on the diagonal.",
)

words = bag.get_feature_names_out()
for k, section in enumerate(news.classes):
    heaviest = ", ".join(words[np.argsort(-W_news[k])[:6]])
    print(f"{section:<14}{confusions[k, k]:>4} of {confusions[k].sum():<4} {heaviest}")

# %% [markdown]
# The diagonal holds the right answers, and everything off it is an error. Every sports article is
# found. Entertainment is missed most often, and business and politics are taken for each other,
# as you might expect of two sections that both report on taxes and trade. Read along a row for
# lesson 03's recall, and down a column for precision: the business column collects the most
# articles that are not its own.
#
# Beside each section are the words with the highest weights in its row of $W$. Most are about the
# subject. A few, like *mr* and *i*, are about the style in which that section is written. The model
# takes whatever helps, and lesson 09 returns to that.
#
# Ten epochs do not quite reach the minimum of the objective, the summed loss plus the penalty.
# The course's `LogisticRegression` does, with a cleverer optimiser called L-BFGS, and it uses
# softmax by itself when it sees more than two classes. So does scikit-learn's. As in lesson 05, a
# weight of $1 / (2 \cdot \text{strength})$ on each loss gives it the same minimum as ours.

# %%
loss = working(softmax_cross_entropy)
ours = LogisticRegression(strength).fit(X, y)
theirs = linear_model.LogisticRegression(tol=1e-8, max_iter=1000)
theirs.fit(X, y, sample_weight=1 / (2 * strength))

for name, weights, biases in (
    ("ten epochs", W_news, b_news),
    ("coursekit", ours.coef_, ours.intercept_),
    ("scikit-learn", theirs.coef_, theirs.intercept_),
):
    objective = loss(X @ weights.T + biases, y) + strength * np.sum(weights**2)
    accuracy = np.mean((X_test @ weights.T + biases).argmax(axis=1) == y_test)
    print(f"{name:<13} objective {objective:5.1f}   test accuracy {accuracy:.3f}")

# %% [markdown]
# The two libraries find the same minimum, because the objective is convex, as in lesson 05. Your
# ten epochs stopped short of it, and get only a few more articles wrong.
#
# ## 9. Weights that you can see
#
# Nothing in the model is about text. Here each input is a handwritten digit of 8 by 8 pixels, from
# the UCI collection that comes with scikit-learn, and its 64 features say how dark each pixel is.
# A class has one weight for each pixel, so its row of $W$ can be drawn as a picture.

# %%
digits = datasets.load("digits")
pixels, test_pixels = digits.train.docs / 16, digits.test.docs / 16  # darkness, from 0 to 1
linear = LogisticRegression(strength=1.0).fit(pixels, digits.train.y)

print(f"test accuracy: {linear.score(test_pixels, digits.test.y):.3f}")
show(
    plots.digit_weights(pixels, digits.train.y, linear.coef_),
    alt="The average image of each digit, above its weights. The weights of 0 are a positive "
    "ring around a strongly negative centre.",
)

# %% [markdown]
# Ink on a blue pixel raises the digit's score, and ink on a red one lowers it. Look at 0: a faint
# blue ring, with a dark red centre. The best evidence for a 0 is where the ink is *not*. The
# weights are no copy of the average digit above them. Only gaps between scores matter, so a pixel
# that all the digits use is worth nothing, and the weight goes to pixels that tell them apart.
#
# ## 10. Any scorer will do
#
# A linear scorer has one such template for each class, and the border between two classes, where
# their scores are equal, is straight. Some data need more. A **neural network** first computes
# features of its own, called **hidden units**, and scores those:
#
# $$h = \tanh(Vx + c), \qquad s = Wh + b .$$
#
# Each hidden unit is a linear score with its own row of $V$ and its own bias in $c$, squashed into
# the range from $-1$ to 1 by $\tanh$, an S-shaped relative of the sigmoid. Without the squashing,
# two linear steps would collapse into one.
#
# Everything after the scores stays as it is: the argmax, the softmax, the loss, and the error
# $p_i - [i = y]$. The chain rule just carries that error one step further back, to $V$ and $c$.
# **Predict:** how well can each kind of scorer do on three classes that lie in rings?

# %%
random = np.random.RandomState(0)
ring = np.repeat([0, 1, 2], 100)
radius, angle = ring + random.uniform(0.2, 0.8, 300), random.uniform(0, 2 * np.pi, 300)
points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])

scorers = {
    "linear": LogisticRegression().fit(points, ring),
    "one hidden layer": HiddenLayerClassifier(hidden=16, epochs=150).fit(points, ring),
}
for name, model in scorers.items():
    print(f"rings, {name}: training accuracy {model.score(points, ring):.2f}")
show(
    plots.regions(points, ring, {name: model.predict for name, model in scorers.items()}),
    alt="Three classes lie in rings. The linear scorer cuts the plane with straight borders and "
    "fails. The hidden layer's borders follow the rings.",
)

network = HiddenLayerClassifier(hidden=32).fit(pixels, digits.train.y)
for name, model in (("linear", linear), ("one hidden layer", network)):
    errors = np.sum(model.predict(test_pixels) != digits.test.y)
    print(f"digits, {name}: {errors} errors in {len(test_pixels)} test images")

# %% [markdown]
# The shading shows the class that each model predicts. Straight borders can do little better than
# guess, while the hidden layer bends its borders around the rings. On the digits the gain is a few
# images, since the templates were already good. The network has its price, too: its loss is not
# convex, so the result depends on the random start, and no weight belongs to one pixel and one
# class any more.
#
# The lesson to keep is wider than either model. **When several decisions should compete, score
# each of them and put a softmax on top.**
#
# ## Recap
#
# - A multiclass input has exactly one class. Score every class, and predict the argmax.
# - Softmax turns scores into probabilities. Only the gaps matter, so subtract the highest score.
# - The loss is $-\log p_y$. Compute it from the scores, never from the probabilities.
# - The gradient of a class's weights is its error, $p_i - [i = y]$, times the input.
# - A row of weights for each class, and one vector of weights on joint features, are one model.
# - With two classes, softmax is the sigmoid and its loss is the logistic loss.
# - The scorer can be linear or neural. Lesson 07 keeps the scorer and changes the loss, and lesson
#   08 builds a multiclass classifier out of binary ones.
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $K$, $d$, $n$ | `K`, `X.shape[1]`, `n` | The numbers of classes, features and examples |
# | $y$, $\hat y$ | `y`, `predicted` | True and predicted class; lesson 05's $\hat y$ is $p_1$ |
# | $W_i$, $b_i$ | `W[i]`, `b[i]` | The weights and bias of class $i$; `W` is $(K, d)$ |
# | $s_i$ | `scores` | The score of class $i$, elsewhere also called a logit, or $z_i$ |
# | $p_i$ | `p` | $P(i \mid x)$, the softmax of the scores |
# | $[i = y]$ | `one_hot` | 1 for the true class, and 0 for the others |
# | $f(x, i)$ | `joint_features` | Features of an input and a candidate class |
# | $z$, $t$ | `z`, `t` | With two classes, the sigmoid's input, and the label as $\pm 1$ |
# | $h$, $V$, $c$ | | The hidden units, and their weights and biases |

# %%
progress("06")

# %% [markdown]
# ## Check and hand in
#
# Choose **Kernel → Restart Kernel and Run All Cells**, and save. In a JupyterLab terminal, run
# `coursekit check 06_softmax.ipynb` to see your score. Make sure that you have answered both
# written questions, and hand in the `.ipynb` file.
