# %% [markdown]
# # 04 · The sigmoid
#
# **Do you need to know how reviews are written in order to tell good ones from bad?** Naive Bayes
# works as if you did: it builds a model of each class's language. This lesson takes the direct
# road. We measure a few things about a review, weigh them, add them up, and turn the total into a
# probability. The result is **logistic regression**. Despite its name it is a classifier: the
# usual baseline for a new task on text, and the unit from which neural networks are built.
#
# By the end you will be able to
#
# - say how a discriminative classifier differs from a generative one, and name its four parts;
# - turn a review into features, the features into a score, and the score into a probability;
# - say what the weights and the bias each do to the decision boundary;
# - show that naive Bayes has been a classifier of this same form all along.
#
# Allow about 75 minutes. You need naive Bayes in log space from lesson 02. If you are stuck,
# `hint("sigmoid")` gives a nudge, and `solution("sigmoid")` shows an answer.

# %%
import numpy as np

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import quiz, show
from coursekit.figures import sigmoid as plots
from coursekit.reference import tokenize

# %% [markdown]
# ## 1. Two ways to tell things apart
#
# Here is a comparison adapted from Jurafsky and Martin.
# Two children are given a pile of photographs, each labelled *cat* or *dog*. The first studies
# the cats until she could draw one: the whiskers, the ears, the eyes. Then she does the same for
# the dogs. Shown a new photograph, she asks which of her two pictures it fits better. The second
# child notices that the dogs in the pile wear collars and the cats do not. He looks at the neck
# and ignores the rest.
#
# The first child is a **generative** classifier. She has a model of each class, $P(d \mid c)$, good
# enough to generate new examples, as we generated text in lesson 01. The second is
# **discriminative**. He models only what we asked for, the probability of the class $c$ given the
# document $d$:
#
# $$\text{generative: } \arg\max_c P(d \mid c)\,P(c) \qquad\qquad
# \text{discriminative: } \arg\max_c P(c \mid d).$$
#
# He could not draw a dog, and a cat in a collar will fool him. But he spends no effort on what the
# classes share, and he never has to assume that his clues are independent of one another.
#
# A discriminative classifier has four parts.
#
# | Part | Its job | In logistic regression | Lesson |
# |---|---|---|---|
# | 1. Feature representation | Turn a document into numbers | Any measurements we like | 04 |
# | 2. Classification function | Turn those into a probability | Weighted sum, then sigmoid | 04 |
# | 3. Loss function | Say how wrong the probabilities are | Cross-entropy | 05 |
# | 4. Optimisation algorithm | Make the loss small | Gradient descent | 05 |
#
# The **training phase** uses all four, to learn the model's parameters from labelled documents.
# The **test phase** uses only the first two, to apply those parameters to a new document. Today we
# build the test phase, and set the parameters by hand. There are two classes: the label $y$ is 1
# for a positive review and 0 for a negative one. (Lesson 06 swaps the sigmoid for the *softmax*,
# which handles any number of classes.)

# %% tags=["quiz"]
quiz(
    "You have trained one classifier of each kind on film reviews. Which could write a new review?",
    [
        (
            "The generative one",
            True,
            "It has P(document | class), so it can draw documents from a class, though naive "
            "Bayes will put their words in no sensible order.",
        ),
        (
            "The discriminative one",
            False,
            "It has only P(class | document). It must be handed a document before it can say "
            "anything.",
        ),
        (
            "Both, since both give probabilities",
            False,
            "Probabilities of different things. Only one of them has probabilities of documents.",
        ),
    ],
)

# %% [markdown]
# ## 2. From a review to features
#
# A **feature** is a number measured on a document. A document's $d$ features, always in the same
# order, make its **feature vector** $x = [x_1, \dots, x_d]$. (From here on, $d$ is the number of
# features.) You know one such vector already. In a bag of words there is a feature for every word
# of the vocabulary, so $d$ is in the thousands and nearly all of a document's entries are 0.
#
# We can also design a few features ourselves. These six, and the worked example in the next
# section, are from Jurafsky and Martin's *Speech and Language Processing* (3rd edition draft).
#
# | Feature | Definition | Why it might help |
# |---|---|---|
# | $x_1$ | Number of tokens in a list of positive words | Praise |
# | $x_2$ | Number of tokens in a list of negative words | Complaint |
# | $x_3$ | 1 if the token *no* occurs, else 0 | Something was missing |
# | $x_4$ | Number of first- and second-person pronouns | The writer is involved |
# | $x_5$ | 1 if there is an exclamation mark, else 0 | Strong feeling |
# | $x_6$ | Natural log of the number of tokens | Length, without swamping the rest |
#
# Take this review, and the three short word lists in the next cell.
#
# > No, it is not subtle, and the plot is dull. But the cast is great, the songs are great, and I
# > promise you it is fun!
#
# *Great* occurs twice and *fun* once, so $x_1 = 3$: we count tokens, and repeats count. Only *dull*
# is negative, so $x_2 = 1$. The review opens with *No*, so $x_3 = 1$; the word *not* would not have
# been enough. **Work out the other three** before you go on. The cell counts the tokens for you.

# %%
review = (
    "No, it is not subtle, and the plot is dull. But the cast is great, the songs are great, "
    "and I promise you it is fun!"
)
praise = ["great", "fun", "moving", "clever"]
complaints = ["dull", "awful", "slow", "silly"]
pronouns = ["i", "me", "my", "mine", "we", "us", "our", "ours", "you", "your", "yours"]

print(len(tokenize(review)), "tokens, ending in", tokenize(review)[-4:])

# %% [markdown]
# ### Exercise 4.1: `review_features`
#
# Compute the six features. Use `tokenize` from lesson 00, which is already imported, and look at
# what it did with the end of the review above.

# %% tags=["exercise"]
from coursekit.reference import review_features

# %%
check(review_features)

# %%
features = working(review_features)
names = ["positive words", "negative words", "has no", "pronouns", "has !", "log length"]
for name, value in zip(names, features(review, praise, complaints, pronouns)):
    print(f"{name:<15} {value:.3f}")

# %% [markdown]
# These features overlap: a longer review has more of everything. Naive Bayes would count such
# shared evidence several times over. A discriminative classifier can learn to allow for it.
#
# ## 3. From features to a score
#
# Give each feature a **weight** $w_j$. A positive weight makes the feature evidence for class 1, a
# negative one makes it evidence for class 0, and a weight of 0 ignores it. Multiply each feature by
# its weight, add up, and add one more number, the **bias** $b$:
#
# $$z = w_1 x_1 + \dots + w_d x_d + b = w \cdot x + b.$$
#
# We call $z$ the **score**, and $w \cdot x$ is the **dot product**. The bias is the score of a
# document whose features are all 0. The weights and the bias together are the model's
# **parameters**.
#
# Jurafsky and Martin's review has 64 words and the features $x = [3, 2, 1, 3, 0, 4.15]$. (More
# exactly, $\ln 64 = 4.159$; we keep 4.15 so that our numbers match the example's.) Suppose that
# $w = [2.5, -5, -1.2, 0.5, 2, 0.7]$ and $b = 0.1$. Then
#
# $$z = 7.5 - 10 - 1.2 + 1.5 + 0 + 2.905 + 0.1 = 0.805.$$

# %%
example_x = np.array([3, 2, 1, 3, 0, 4.15])
example_w = np.array([2.5, -5.0, -1.2, 0.5, 2.0, 0.7])
example_b = 0.1

show(
    plots.contributions(names, example_w * example_x, example_b),
    alt="The seven terms of the score as bars. Negative words contribute -10 and positive words "
    "+7.5; with the smaller terms the total is 0.805.",
)

# %% [markdown]
# Each bar is a weight times its feature. The two negative words outweigh the three positive ones,
# and the review is rescued by its pronouns and its length. The exclamation mark has a large weight,
# but this review has none, so it adds nothing.
#
# ## 4. From a score to a probability
#
# It is tempting to read 0.805 as a probability. But add one more negative word and the score is
# $-4.195$; add a positive one instead and it is 3.305. A score can be any number at all. We could
# cut it off at 0 and 1, but then one word would take us from doubt to complete certainty, and no
# further word would make any difference.
#
# It is better to stretch the probability until it has as much room as the score. That takes two
# steps. The **odds** of an event with probability $p$ are $p / (1 - p)$: a probability of 0.8 is
# odds of 4 to 1. Odds run from 0 to infinity. Their log, the **log odds** or **logit**, runs over
# all numbers.
#
# | Probability $p$ | 0.01 | 0.2 | 0.5 | 0.8 | 0.99 |
# |---|---|---|---|---|---|
# | Odds | 1/99 | 1/4 | 1 | 4 | 99 |
# | Log odds | −4.60 | −1.39 | 0 | 1.39 | 4.60 |
#
# Logistic regression makes one assumption: **the score is the log odds of class 1**. To get the
# probability back, undo the two steps:
#
# $$\log\frac{p}{1 - p} = z \quad\Rightarrow\quad p = e^z (1 - p) \quad\Rightarrow\quad
# p = \frac{e^z}{1 + e^z}.$$
#
# That is right on paper. Try it on a computer, with scores as large as a long document can get.

# %%
with np.errstate(over="ignore", invalid="ignore"):  # silence NumPy's warnings
    for z in [0.805, 10.0, 1000.0]:
        odds = np.exp(z)
        print(f"score {z:<8} odds {odds:<10.5g} probability {odds / (1 + odds):.5f}")

# %% [markdown]
# The last probability should be all but 1. Instead, $e^{1000}$ **overflows**: it is too large for a
# float, and becomes `inf`. Infinity over infinity is `nan`, "not a number", which spoils every sum
# that it enters. Divide the top and the bottom by $e^z$, and the same function takes its usual
# form, the **sigmoid** or **logistic function**:
#
# $$\sigma(z) = \frac{1}{1 + e^{-z}}.$$
#
# This exponential overflows too, at $z = -1000$. **Predict:** what is 1 divided by infinity, and is
# that the answer we want there?
#
# ### Exercise 4.2: `sigmoid`
#
# Write the sigmoid so that it works on one number and on a whole array of scores at once.

# %% tags=["exercise"]
from coursekit.reference import sigmoid

# %%
check(sigmoid)

# %%
squash = working(sigmoid)
print(f"P(positive) = {squash(0.805):.3f}")
print(f"P(negative) = {1 - squash(0.805):.3f}, and sigmoid(-0.805) = {squash(-0.805):.3f}")
show(
    plots.curve(squash, marked=0.805),
    alt="The sigmoid: an S-shaped curve that rises from 0 to 1 and passes 0.5 at a score of 0. "
    "The example is marked at score 0.805 and probability 0.691.",
)

# %% [markdown]
# By hand, $e^{-0.805} = 0.447$ and $1 / 1.447 = 0.691$. The model leans positive, without much
# conviction. Three things are worth seeing in the curve.
#
# - **It always rises**, and passes 0.5 at $z = 0$. A higher score is always a higher probability.
# - **It is symmetric:** $1 - \sigma(z) = \sigma(-z)$. The log odds of class 0 are those of class 1
#   with the sign changed, so one score serves both classes.
# - **It flattens at both ends.** Going from a score of 0 to 1 adds 0.23 to the probability; going
#   from 4 to 5 adds 0.01. Evidence matters most when the model is in doubt.
#
# So a weight does not add a fixed amount to the probability. It adds a fixed amount to the log
# odds, which means that it *multiplies the odds*. With a weight of 2, an exclamation mark
# multiplies the odds of a positive review by $e^2 \approx 7.4$, whatever else the review says.
#
# ### Exercise 4.3: `predict_proba`
#
# We now have the whole classification function. Its output is written $\hat y$, "y hat":
#
# $$\hat y = P(y = 1 \mid x) = \sigma(w \cdot x + b), \qquad P(y = 0 \mid x) = 1 - \hat y.$$
#
# We shall want it for many documents at once. Stack $n$ feature vectors as the rows of a matrix
# $X$, of shape `(n, d)`, and return the $n$ probabilities. NumPy's `@` operator multiplies
# matrices and vectors, and you may call your `sigmoid`.

# %% tags=["exercise"]
from coursekit.reference import predict_proba

# %%
check(predict_proba)

# %% [markdown]
# **Predict** which of these edits moves the example's probability furthest. (We leave the length
# as it is.)

# %%
probability = working(predict_proba)
edits = {
    "as it is": [0, 0, 0, 0, 0, 0],
    "with an exclamation mark": [0, 0, 0, 0, 1, 0],
    "one more positive word": [1, 0, 0, 0, 0, 0],
    "one more negative word": [0, 1, 0, 0, 0, 0],
    "one fewer negative word": [0, -1, 0, 0, 0, 0],
}
edited = example_x + np.array(list(edits.values()))
for edit, p in zip(edits, probability(edited, example_w, example_b)):
    print(f"{edit:<25} {p:.3f}")

# %% [markdown]
# The last two edits move the score by the same 5, in opposite directions. They move the probability
# by different amounts, because from 0.691 there is more room to fall than to rise.
#
# ## 5. From a probability to a decision
#
# To classify, choose the more probable class:
#
# $$\text{class} = \begin{cases} 1 & \text{if } \hat y > 0.5 \\ 0 & \text{otherwise.} \end{cases}$$
#
# A probability of exactly 0.5 goes to class 0. That is only a convention, but it does come up: a
# model whose parameters are all 0 says 0.5 about everything.
#
# ### Exercise 4.4: `decide`
#
# Return each example's class. You can build on `predict_proba`. Or look at the curve again: can you
# decide without computing any probability?

# %% tags=["exercise"]
from coursekit.reference import decide

# %%
check(decide)

# %% [markdown]
# The **decision boundary** is where the decision changes: the feature vectors with $\hat y = 0.5$,
# that is, with
#
# $$w \cdot x + b = 0.$$
#
# With two features this is the equation of a straight line; with three it is a plane; with more it
# is called a hyperplane. The sigmoid is curved, but the boundary is flat, and so logistic
# regression is a **linear classifier**. Below are sixteen invented reviews, with only $x_1$ and
# $x_2$.

# %%
plots.explore_boundary(*working(predict_proba, decide))

# %% [markdown]
# **Try:** move only the bias. Then move only one weight. Find a setting that gets all 16 right, and
# then double all three numbers.
#
# **Notice:** the bias slides the line without turning it. The weights turn it: it is always at
# right angles to the vector $w$, which points to the positive side. Doubling everything leaves the
# line where it was, but the pale band of doubt around it becomes half as wide.

# %% tags=["quiz"]
quiz(
    "A model gets 80% of some reviews right. You multiply w and b by 10. What happens?",
    [
        (
            "Its accuracy rises, because it is more confident",
            False,
            "No score changes its sign, so no review changes its class.",
        ),
        (
            "Its accuracy is the same, and its probabilities move towards 0 and 1",
            True,
            "Every score keeps its sign and moves away from 0. The model is surer of its right "
            "answers, and surer of its wrong ones too.",
        ),
        (
            "Nothing changes at all",
            False,
            "The decisions do not change. But a score of 0.5 becomes 5, and the sigmoid treats "
            "those very differently.",
        ),
        (
            "Its probabilities become 10 times as large",
            False,
            "It is the log odds that become 10 times as large. A probability stays below 1.",
        ),
    ],
)

# %% [markdown]
# ## 6. Naive Bayes is a linear classifier too
#
# What are the log odds under naive Bayes? Let $x_j$ be the number of times that word $j$ of the
# vocabulary occurs in the document. Bayes' rule and the independence assumption give, for each
# class $c$,
#
# $$\log P(c \mid x) = \log P(c) + \sum_j x_j \log P(\text{word } j \mid c) - \log P(x).$$
#
# The log odds are this line for $c = 1$ minus this line for $c = 0$. The awkward $\log P(x)$ is the
# same in both, and cancels. What remains has one part that does not depend on the document, and
# one part for each word, in proportion to its count. That is the form $w \cdot x + b$.
#
# Try it on the five-review example of lesson 02, also Jurafsky and Martin's. Two of the five
# reviews were positive, and the test review had three known words, with these smoothed likelihoods.
#
# | | Prior | *predictable* | *no* | *fun* |
# |---|---|---|---|---|
# | Class 0, negative | 3/5 | 2/34 | 2/34 | 1/34 |
# | Class 1, positive | 2/5 | 1/29 | 1/29 | 2/29 |
#
# Before we read a word, the odds of class 1 are 2 to 3. *Fun* is $(2/29) / (1/34) = 2.345$ times as
# likely in class 1, so each *fun* multiplies the odds by 2.345. In other words, it adds
# $\log 2.345 = 0.852$ to the log odds. **Work out** what *no* adds.
#
# ### Exercise 4.5: `nb_weights`
#
# Do the subtraction on paper, read off $w$ and $b$, and write the function that computes them.

# %% tags=["exercise"]
from coursekit.reference import nb_weights

# %%
check(nb_weights)

# %%
to_weights, probability = working(nb_weights, predict_proba)
priors = np.array([3 / 5, 2 / 5])
# The last column stands for the other 17 words, so that each row adds up to 1.
likelihoods = np.array([[2, 2, 1, 29], [1, 1, 2, 25]]) / np.array([[34], [29]])
small_w, small_b = to_weights(priors, likelihoods)

counts = np.array([[1, 1, 1, 0]])  # "predictable with no fun"
print(f"P(negative) = {1 - probability(counts, np.array(small_w), small_b)[0]:.4f}")
show(
    plots.contributions(["predictable", "no", "fun"], small_w[:3], small_b),
    alt="Naive Bayes's score as bars: predictable and no each contribute -0.534, fun +0.852 and "
    "the bias -0.405, for a total of -0.621.",
)

# %% [markdown]
# The probability is lesson 02's, to the last digit, and we got it from a dot product and a sigmoid.
# So naive Bayes and logistic regression have the same *form*. They differ in where the weights come
# from. Naive Bayes sets each word's weight from counts, without asking what the other weights are.
# Logistic regression will choose all of them together, to predict the labels as well as it can.
#
# ## 7. Hand-set weights on real reviews
#
# How good are the six features and the example's weights? We try them on the development part of
# the review snippets (Pang and Lee 2005). For word lists we take VADER's lexicon (Hutto and Gilbert
# 2014), keeping the words that occur in the training part.

# %%
features, probability, classify = working(review_features, predict_proba, decide)
snippets = datasets.load("snippets")
dev_y = snippets.dev.y

seen = {token for doc in snippets.train.docs for token in tokenize(doc)}
lexicon = datasets.sentiment_lexicon()
positive_words = [word for word in lexicon if word in seen and lexicon[word] > 0]
negative_words = [word for word in lexicon if word in seen and lexicon[word] < 0]
dev_X = np.array(
    [features(doc, positive_words, negative_words, pronouns) for doc in snippets.dev.docs]
)

hand_p = np.array(probability(dev_X, example_w, example_b))
sure = hand_p > 0.99
print(f"{len(dev_y)} snippets, {dev_y.mean():.0%} of them positive")
print(f"accuracy: {np.mean(classify(dev_X, example_w, example_b) == dev_y):.1%}")
print(f"P(positive) is above 0.99 for {sure.sum()}; of those, {dev_y[sure].mean():.0%} are")

# %% [markdown]
# That beats tossing a coin, though not by much. The last line is worse news. Where the model claims
# to be 99% sure that a snippet is positive, it is right only about 60% of the time. A sigmoid
# always returns something that *looks* like a probability; it takes the right weights to make it a
# good one. Can you do better by hand?

# %%
plots.explore_weights(working(decide), dev_X, dev_y, names, example_w, example_b)

# %% [markdown]
# **Try:** set the weight of the log length to 0. Then set everything to 0 except the first two
# weights, and make those 1 and −1. Then see how high you can push the accuracy.
#
# **Notice:** snippets are of much the same length, so the length acts like a second bias, and
# shifts both histograms. Weights of 1 and −1 just compare the two counts, as a hand-written rule
# would, and reach 63%. It is hard to get much further, because the histograms always overlap: these
# six numbers leave out most of what a review says.
#
# So let us give every word a weight. Nobody could set thousands of sliders, but `nb_weights` can.
# We train scikit-learn's naive Bayes on the 5,000 commonest words, convert its tables, and compare
# our probabilities with its own.

# %%
from sklearn.naive_bayes import MultinomialNB

from coursekit.models import BagOfWords

to_weights, probability, classify = working(nb_weights, predict_proba, decide)
bag = BagOfWords(max_words=5000)
bayes = MultinomialNB(alpha=1).fit(bag.fit_transform(snippets.train.docs), snippets.train.y)
dev_counts = bag.transform(snippets.dev.docs).toarray()

word_w, word_b = to_weights(np.exp(bayes.class_log_prior_), np.exp(bayes.feature_log_prob_))
word_w = np.array(word_w)
bayes_p = np.array(probability(dev_counts, word_w, word_b))
print("same probabilities:", np.allclose(bayes_p, bayes.predict_proba(dev_counts)[:, 1]))
print(f"our accuracy:   {np.mean(classify(dev_counts, word_w, word_b) == dev_y):.1%}")
print(f"scikit-learn's: {bayes.score(dev_counts, dev_y):.1%}")
for word in ["wonderful", "best", "film", "the", "movie", "no", "dull"]:
    print(f"  {word:<10} {word_w[bag.vocabulary_[word]]:+.2f}")

show(
    plots.reliability({"six features, set by hand": hand_p, "naive Bayes weights": bayes_p}, dev_y),
    alt="Predicted probability against the true share of positives. Naive Bayes's line follows "
    "the diagonal roughly; the hand-set model's is much flatter.",
)

# %% [markdown]
# The same function, with weights taken from data, is far more accurate. The weights make sense:
# *wonderful* and *dull* pull hard in opposite directions, and *the* hardly pulls at all. They also
# hold things that we would not have guessed. These critics say *film* when they are pleased and
# *movie* when they are not.
#
# The figure sorts the snippets into five groups by the probability that they were given, and shows
# what share of each group is really positive. A model whose probabilities can be taken at their
# word lies on the dotted diagonal, and is called **calibrated**. Naive Bayes is somewhat too sure
# of itself at both ends. The hand-set model is far worse: its "almost never" and "almost certainly"
# are not far apart. Accuracy cannot see that fault. In lesson 05 we build a loss that can, and use
# it to learn the weights.

# %% [markdown] tags=["question"]
# ### Written question 4.1: the same evidence twice
#
# In some collection of reviews, the words *kung* and *fu* only ever occur together. The phrase is
# 3 times as likely in a positive review as in a negative one, and the priors are equal. Suppose
# that a review's other words carry no evidence either way.
#
# What weight does naive Bayes give each of the two words (ignore smoothing), and what probability
# does it give to a review with the phrase being positive? What should that probability be? Give
# weights with which logistic regression gets it right, and say why it is free to choose them.

# %% [markdown] tags=["model-answer"]
# Each word is 3 times as likely in class 1, so each gets the weight $\log 3$. The bias is 0. The
# score is $2 \log 3 = \log 9$, so the odds are 9 to 1 and the probability is 0.9.
#
# The second word tells us nothing new, so the odds should be 3 to 1, a probability of 0.75. Any two
# weights that add up to $\log 3$ give this, for example half of it each. Logistic regression can
# choose them because it models $P(y \mid x)$ directly and sets its weights together. Naive Bayes
# assumes that the words are independent given the class, which fixes each weight separately.
#
# **Rubric (3 points).** 1 for weights of $\log 3$ and the probability 0.9; 1 for 0.75 and weights
# that add up to $\log 3$; 1 for tracing the difference to the independence assumption.

# %% [markdown]
# ## Recap
#
# - A generative classifier models each class's documents. A discriminative one models only the
#   class given the document, using features, a classification function, a loss and an optimiser.
# - Logistic regression takes the score $w \cdot x + b$ to be the log odds of class 1. The sigmoid
#   turns it into a probability.
# - The class is 1 only if that probability is above 0.5, that is, if the score is above 0. The
#   boundary is flat: the weights turn it, the bias slides it, and their size sets the confidence.
# - Two-class naive Bayes has the same form. Only the way of choosing the weights differs.
#
# | Symbol | In code | Meaning |
# |---|---|---|
# | $n$, $d$ | `X.shape` | The numbers of examples and of features |
# | $x$, $X$ | `X[i]`, `X` | One feature vector; all of them, as rows. $x_1$ is column 0 |
# | $y$ | `y` | The true label, 0 or 1 |
# | $w$, $b$ | `w`, `b` | The weights and the bias |
# | $z$ | `z` | The score $w \cdot x + b$: the log odds of class 1 |
# | $\sigma$ | `sigmoid` | The sigmoid |
# | $\hat y$ | `predict_proba` | The model's $P(y = 1 \mid x)$ |
# | $\log$, $\ln$ | `np.log` | The natural logarithm |

# %%
progress("04")

# %% [markdown]
# ## Check and hand in
#
# Choose **Kernel → Restart Kernel and Run All Cells**, and save. In a JupyterLab terminal, run
# `coursekit check 04_sigmoid.ipynb` to see your score. Make sure that you have answered the written
# question, and hand in the `.ipynb` file.
