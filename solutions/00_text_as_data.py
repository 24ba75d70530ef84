# %% [markdown]
# # 00 · Text as data
#
# > *I wanted to love it, and the cast is great, but two hours have never felt so long.*
#
# You knew at once that this reviewer did not enjoy the film. Yet the sentence contains "love" and
# "great", and not one unkind word. **How could a program tell?**
#
# This course answers that question several times over, each time a little better. Today you try
# the obvious way, writing rules by hand, and measure how far it goes on real film reviews. Then
# you let the reviews write the rules.
#
# By the end you will be able to:
#
# - run a notebook, check your own answers and get help when you are stuck;
# - say what a text classifier is, and measure one fairly;
# - turn a text into tokens, and tokens into a vector of counts;
# - build a rule-based classifier, and explain where it fails and why learning does better.
#
# Allow about 75 minutes. You need Python's lists, dicts, loops and functions, and nothing else.
#
# ## 1. How this workbook works
#
# A notebook is a column of **cells**. Some hold text, like this one, and some hold code. Click the
# code cell below and press **Shift+Enter**: that runs it and moves on to the next.

# %%
from collections import Counter

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from coursekit import check, datasets, hint, progress, solution, working  # noqa: F401
from coursekit.figures import quiz, show
from coursekit.figures import text_as_data as plots

print("Ready.")

# %% [markdown]
# While a cell runs, the brackets to its left show `[*]`; when it is done they show a number. The
# code runs in a Python process called the **kernel**, which remembers every name that you define.
#
# The kernel knows only what you have *run*, not what is on the page. The outputs that you see
# further down were stored when the notebook was made, so run every code cell as you reach it. If
# you edit a cell, run it again. If you get a `NameError`, you have probably skipped one. And where
# you see **Predict**, commit to a guess before you scroll on, since the answer is waiting just
# below.
#
# | To do this | Do this in JupyterLab |
# |---|---|
# | Run a cell, or restore a text cell that has turned into plain source | Shift+Enter |
# | Add a cell to experiment in | Esc, then B |
# | Stop a cell that runs for ever | Kernel → Interrupt Kernel |
# | Pick up where you left off | Click that cell, then Run → Run All Above Selected Cell |
# | Start afresh, keeping all that you typed | Kernel → Restart Kernel and Run All Cells |
# | Save | Ctrl+S (Cmd+S on a Mac) |
#
# ## 2. The task
#
# A **document** is any piece of text that we want to judge: a review, an email, a book. In **text
# classification** we are given a document $d$ and a fixed set $C$ of $K$ **classes**, and must
# choose one class $c \in C$ for it. A function that does so is a **classifier**, and the name of
# the class that it chooses is its predicted **label**. Many jobs have this shape:
#
# | Job | Document | Classes |
# |---|---|---|
# | Sentiment analysis | A review | positive, negative |
# | Spam filtering | An email | spam, or "ham" for wanted mail |
# | Authorship attribution | An unsigned essay | The possible authors |
# | Subject classification | A medical paper | Subjects, such as Chemistry or Drug Therapy |
#
# The last is how MEDLINE, an index of medical research, files each paper under a hierarchy of
# subject headings called MeSH. The third has a famous case: twelve of the *Federalist Papers* of
# 1787 and 1788 were claimed for both Alexander Hamilton and James Madison, and counting words
# settled the matter. You will repeat that detective work in lesson 02.
#
# ### Keeping score
#
# Before building a classifier, decide how to judge it. We take documents whose true class someone
# has recorded, their **gold labels**, and compare:
#
# | Document | 1 | 2 | 3 | 4 | 5 |
# |---|---|---|---|---|---|
# | Gold | spam | ham | ham | spam | ham |
# | Predicted | spam | spam | ham | ham | ham |
# | Right? | yes | no | yes | no | yes |
#
# Three of the five are right, so the **accuracy** is $3/5 = 0.6$.
#
# ### Exercise 0.1: `accuracy`
#
# Here is your first exercise. The text in triple quotes, the **docstring**, says exactly what the
# function must do, and gives an example. The annotations in the first line, such as `list[str]` and
# `-> float`, say what goes in and what comes out. Replace `raise NotImplementedError` with your
# code, and keep the function's name. Run that cell, and then the `check` cell after it.
#
# **Get it wrong on purpose first.** Return the *number* of right predictions, without dividing,
# and read what the check says. Then mend it.

# %% tags=["exercise"]
from coursekit.reference import accuracy

# %%
check(accuracy)

# %% [markdown]
# `check` tries your function on a few dozen inputs. If one goes wrong, it shows a small failing
# call, with your result and the expected one, and names the mistake if it recognises it. You can
# paste that call into a new cell to investigate. Check as often as you like: it costs nothing.
#
# When you are stuck, there are two more steps. To use one, remove the `#` before it and run the
# cell. Each run of `hint` gives a stronger hint. `solution` shows a worked answer and why it works;
# it teaches most after you have made an honest attempt.

# %%
# hint("accuracy")
# solution("accuracy")

# %% [markdown]
# An unfinished exercise never blocks you. Later cells ask for your function through `working`,
# which hands back yours if it passes, and otherwise the course's own **reference** version. It
# always says which. Once you have passed, run this cell and watch its first line change.

# %%
score = working(accuracy)
print(score(["spam", "ham", "ham", "spam", "ham"], ["spam", "spam", "ham", "ham", "ham"]))

# %% [markdown]
# Write your answers in plain Python, with its standard library and NumPy, and import what you need
# at the top of your cell. An answer that only passes the job to `coursekit`, or to a library of
# ready-made classifiers such as scikit-learn, is not accepted. One that handles ordinary input and
# misses a special case earns half of the points.
#
# ## 3. From text to tokens
#
# To Python, a review is a string of characters. We want its words. Cutting a text into such units
# is **tokenisation**, and the pieces are **tokens**. The obvious way is to cut at the spaces.
# **Predict:** how many times will that find "fun" in the review below?

# %%
review = "Fun, fun, FUN! It's 90 minutes of so-so jokes, but it's fun"
print(review.split())
print("'fun' is found", review.split().count("fun"), "time")

# %% [markdown]
# Once, where you see it four times. `Fun,` and `fun,` and `FUN!` are three different strings, so
# anything that we learn about one would be lost on the others. We need to lower-case the text and
# leave the punctuation behind, without breaking up "it's".
#
# The tool for this is a **regular expression**: a pattern that describes a set of strings.
# `re.findall(pattern, text)` returns every stretch of the text that fits the pattern.
#
# | Pattern | Matches |
# |---|---|
# | `a`, `-`, `'` | That very character |
# | `\d` | One digit |
# | `\w` | One **word character**: a letter of any alphabet, a digit or the underscore |
# | `x+` | `x` one or more times |
# | `x*` | `x` any number of times, even none |
# | `(?:xy)` | `xy` as a group, so that a `+` or `*` after it applies to the whole |
#
# Write a pattern as `r"..."`, so that Python leaves its backslashes alone. Here are three tries at
# finding the numbers in a sentence.

# %%
import re

takings = "It cost 1,250,000 dollars, ran 90 minutes and sold 12, maybe 13 tickets."
print(re.findall(r"\d+", takings))
print(re.findall(r"\d+,*\d*", takings))
print(re.findall(r"\d+(?:,\d+)*", takings))

# %% [markdown]
# The first breaks the large number into three. The second allows a comma, but stops too soon, and
# also takes the comma after 12, which is only punctuation. The third reads "some digits, then any
# number of times: a comma *and* more digits". It keeps a comma only inside a number.
#
# ### Exercise 0.2: `tokenize`
#
# Write the tokeniser that the whole course will use. A regular expression makes it short, but a
# loop over the characters is just as welcome.

# %% tags=["exercise"]
from coursekit.reference import tokenize

# %%
check(tokenize)

# %%
tokens_of = working(tokenize)
tokens = tokens_of(review)
print(tokens)
print(f"{len(tokens)} tokens, {len(set(tokens))} types, and 'fun' {tokens.count('fun')} times")

# %% [markdown]
# Each occurrence is a token, and each *distinct* word is a **type**: "fun" is one type with four
# tokens here. The difference will matter in every formula of the next three lessons.
#
# Every tokeniser throws something away. Ours can no longer tell "FUN!" from "fun", and it would be
# of little use for Chinese, which is written without spaces. Lesson 03 wins back the shouting.
#
# ## 4. Rules written by hand
#
# The most direct classifier is a rule. *If the sender's address ends in a domain on our blacklist,
# say spam.* Or: *if the review contains "good", "great" or "extraordinary", say positive.*


# %%
def keyword_rule(tokens: list[str]) -> str:
    praise = {"good", "great", "extraordinary"}
    return "positive" if any(token in praise for token in tokens) else "negative"


for text in ["A great film.", "A wonderful film.", "Great cast, awful script, dull film."]:
    print(f"{keyword_rule(tokens_of(text)):<10}{text}")

# %% [markdown]
# One out of three. The rule knows too few words, and it cannot weigh praise against blame. A
# **sentiment lexicon** helps with both. It is a list of words, each with a number called its
# **valence**: above 0 for pleasant words, below 0 for unpleasant ones. Ours was made by Hutto and
# Gilbert (2014), who had ten people rate each entry from −4 to +4, and took the mean. (If you
# browse it, be warned that it includes slurs and profanity.)

# %%
lexicon = datasets.sentiment_lexicon()
print(f"{len(lexicon):,} entries")
for word in ["great", "wonderful", "good", "dull", "awful", "script"]:
    print(f"{word:<10}", lexicon.get(word, "not listed"))

# %% [markdown]
# The new rule adds up the valences of a document's tokens, and says positive if the total is above
# 0. Words that are not listed add nothing. For "Great cast, awful script, dull film":
#
# $$\underbrace{3.1}_{\text{great}} \; \underbrace{-\,2.0}_{\text{awful}} \;
# \underbrace{-\,1.7}_{\text{dull}} = -0.6,$$
#
# so the verdict is negative, as it should be.
#
# ### Exercise 0.3: `lexicon_rule`
#
# Write that rule. Use the `lexicon` that is passed in: the check brings small ones of its own.

# %% tags=["exercise"]
from coursekit.reference import lexicon_rule

# %%
check(lexicon_rule)

# %% [markdown]
# Now a quiz. Run the cell and click a letter. Quizzes carry no points, and every choice comes with
# a reason, so the wrong ones are worth a click as well.

# %% tags=["quiz"]
quiz(
    'Of the words in "not good, not great", only "good" and "great" are in the lexicon. '
    "What does the rule say?",
    [
        (
            "Negative, because each word of praise is negated.",
            False,
            "That is what the writer means. But the rule looks at each token alone, and 'not' "
            "adds 0.",
        ),
        (
            "Positive, with the same total as for 'good, great'.",
            True,
            "Both come to 1.9 + 3.1 = 5.0. A sum over single words cannot let one word change the "
            "meaning of another.",
        ),
        (
            "Negative, because the total is 0.",
            False,
            "A total of 0 would give negative. But 'not' cancels nothing: it adds 0, and the other "
            "two words keep their valences.",
        ),
    ],
)

# %% [markdown]
# ## 5. How good are the rules?
#
# Sentences that we invent prove little. Here are real ones: snippets of about a sentence from film
# reviews on Rotten Tomatoes, collected by Pang and Lee (2005). Each one's gold label is the site's
# mark for its review, fresh or rotten.

# %%
snippets = datasets.load("snippets")
train, dev, test = snippets.train, snippets.dev, snippets.test
print(snippets)

# %% [markdown]
# The data comes shuffled into three parts, each with a list `.docs` of texts and a list `.labels`.
# (To read a few, run `train.docs[:5]` in a new cell.) We care how a classifier does on documents
# that it has *never met*, and the parts keep us honest about that:
#
# - The **training set** is for building the classifier. Study it as much as you like.
# - The **development set**, or **dev set**, is for comparing classifiers and choosing settings.
# - The **test set** is for the final figure, once all choices are made.
#
# Why is the dev set not enough? Try fifty ideas and keep the one with the best dev score, and you
# have partly picked the one that was lucky on those documents. Its luck will not carry over. The
# test set has had no say in any choice, so it has no such bias. Think of homework, a mock exam and
# the real exam.
#
# We will score three rule-based classifiers on the dev set. The third is **VADER** (Valence Aware
# Dictionary and sEntiment Reasoner), the open-source tool that our lexicon comes from. It was
# designed for social media, and adds expert rules to the lexicon: "not" reverses a word, "very"
# strengthens it, capitals and "!" add emphasis, and what follows "but" outweighs what came before.
#
# **Predict:** what will the three accuracies be? Tossing a coin would get about 50%.

# %%
score, tokens_of, verdict = working(accuracy, tokenize, lexicon_rule)
analyser = SentimentIntensityAnalyzer()


def vader_rule(text: str) -> str:
    # "compound" is VADER's overall score, from -1 to 1.
    return "positive" if analyser.polarity_scores(text)["compound"] > 0 else "negative"


dev_tokens = [tokens_of(text) for text in dev.docs]
results = {
    "three keywords": score(dev.labels, [keyword_rule(tokens) for tokens in dev_tokens]),
    "lexicon rule": score(dev.labels, [verdict(tokens, lexicon) for tokens in dev_tokens]),
    "VADER": score(dev.labels, [vader_rule(text) for text in dev.docs]),
}
for name, result in results.items():
    print(f"{name:<16}{result:.1%}")

# %% [markdown]
# Three keywords hardly beat the coin. Thousands of rated words bring us to 63%, and all of VADER's
# grammar adds about one point more. To see why, look at the totals behind the lexicon rule.

# %%
valences = [[lexicon[word] for word in tokens if word in lexicon] for tokens in dev_tokens]
print(f"{valences.count([]) / len(dev):.0%} of the snippets have no word from the lexicon")
show(
    plots.totals_by_class([sum(found) for found in valences], dev.labels),
    alt="Histograms of total valence for positive and negative snippets. They overlap widely, and "
    "many negative snippets lie above 0.",
)

# %% [markdown]
# A perfect rule would have the whole outlined histogram to the left of the dashed line, and the
# whole shaded one to the right. In fact they overlap so much that no line could separate them. The
# tall bar just left of the line includes the snippets in which the rule finds nothing to go on. And
# notice how much of the outline lies on the right: critics use pleasant words to say unpleasant
# things.
#
# Here are some typical failures, in sentences written for this lesson.

# %%
hard_cases = [
    ("negative", "This is not a good film."),
    ("negative", "I wanted to love it, but two hours have never felt so long."),
    ("positive", "A gripping tale of war and murder."),
    ("positive", "I could not look away."),
    ("negative", "Great, another sequel."),
]
print(f"{'gold':<10}{'lexicon':<10}VADER")
for gold, text in hard_cases:
    print(f"{gold:<10}{verdict(tokens_of(text), lexicon):<10}{vader_rule(text):<10}{text}")

# %% [markdown]
# VADER's rule for "not" rescues the first. The others defeat both: a disappointed hope, a good film
# about bad things, praise with no word of praise in it, and sarcasm.
#
# Rules have real merits. They need no labelled data, anyone can read them, and in a narrow field an
# expert can refine them until they are very accurate. But they are **hard to state**, since we know
# more about language than we can put into words. They are **expensive**, since every failure needs
# a person to write another. And they **transfer badly**: "unpredictable" is praise for a plot and a
# complaint about brakes.
#
# ## 6. Learning from examples
#
# **Supervised learning** hands the work to the machine. Its input is the set of classes and $n$
# labelled training documents,
#
# $$(d_1, c_1), (d_2, c_2), \ldots, (d_n, c_n),$$
#
# and its output is a classifier: a function $F: \mathcal{D} \to C$ from the set $\mathcal{D}$ of
# all possible documents to the classes. Every method has to answer two questions: **what form does
# $F$ take**, and **how is it learned** from the examples? Naive Bayes (lessons 01 to 03), logistic
# regression (04 to 06), neural networks (06) and support vector machines (07) are different
# answers.
#
# The simplest answer of all: $F$ ignores the document and always says the same label, and we learn
# that label by finding the commonest one in the training set. This is a **baseline**, a score that
# any serious method must beat. It is worth knowing before you are impressed by a number: if 95% of
# your mail is ham, a filter that does nothing is 95% accurate.
#
# ### Exercise 0.4: `majority_label`
#
# Write the whole training procedure of that classifier. Mind the rule for ties: a program should
# give the same answer however its data is shuffled.

# %% tags=["exercise"]
from coursekit.reference import majority_label

# %%
check(majority_label)

# %%
commonest, score = working(majority_label, accuracy)
always = commonest(train.labels)
results["majority label"] = score(dev.labels, [always] * len(dev))
print(f"Always saying {always}: {results['majority label']:.1%}")

# %% [markdown]
# Our two classes are exactly the same size, so the tie rule picked the label, and it gets half
# right. To do better, a learner must look at the document, and for that it needs numbers.
#
# ## 7. The bag of words
#
# Imagine cutting a review into its tokens and shaking them up in a bag. The order is gone. What
# remains is which words occur and how often: a **bag of words**.
#
# To write a bag as numbers, fix a list of word types, the **vocabulary** $V$, with $|V|$ entries.
# A document becomes a vector $\mathbf{x}$ in which $x_j$ counts word $j$. For "a fun, fun film":
#
# | Vocabulary | a | dull | film | fun | not |
# |---|---|---|---|---|---|
# | $\mathbf{x}$ | 1 | 0 | 1 | 2 | 0 |
#
# Documents of any length now become vectors of one length, and a position means the same word in
# all of them. That holds only if they all share one vocabulary. So we make it **once, from the
# training set**, and when a later document has a word that is not in it, we skip that word.
#
# ### Exercise 0.5: `bag_of_words`
#
# Turn a list of tokens into that vector.

# %% tags=["exercise"]
from coursekit.reference import bag_of_words

# %%
check(bag_of_words)

# %%
tokens_of, bag = working(tokenize, bag_of_words)
seen = ["A fun, fun film.", "Fun, not dull.", "Dull, not fun.", "A dull plot and a dull cast."]
vocabulary = sorted({token for text in seen for token in tokens_of(text)})

texts = [*seen, "A superb film."]  # the last one had no part in making the vocabulary
show(
    plots.count_table([bag(tokens_of(text), vocabulary) for text in texts], vocabulary, texts),
    alt="Word counts for five short reviews. The rows for 'Fun, not dull' and 'Dull, not fun' are "
    "identical, and there is no column for 'superb'.",
)

# %% [markdown]
# Each row is one document's vector. Rows two and three mean opposite things and are identical: no
# classifier that sees only the bag can get both right. The last row has lost "superb", the one word
# that mattered. And even in this tiny table most entries are 0. Such vectors are called **sparse**.
#
# ### Explore: a sentence, its bag and its verdict
#
# The lexicon rule never used word order either: its total is the sum, over the word types, of count
# times valence. Run the next cell and type in the box, which starts with "A great cast, a great
# score, and a dull, dull film." (If you see a picture and no box, the cell has not been run yet.)
#
# **Try:** shuffle the words of the sentence. Put "not" before each "great". Add "dull" until the
# verdict flips. Then write a glowing review that the rule calls negative.

# %%
plots.explore_sentence(*working(tokenize, bag_of_words, lexicon_rule), lexicon)

# %% [markdown]
# **Notice:** shuffling changes nothing on either side. "Not" gets a bar in the bag but none on the
# right, where most words are silent. Two or three words decide the verdict, whatever the rest of
# the sentence does with them.
#
# ## 8. Let the data write the lexicon
#
# Keep the form of $F$, a sum of valences, and change only where the valences come from. Put all the
# positive training snippets into one bag and all the negative ones into another. If a word occurs
# $p$ times in the first and $q$ times in the second, give it the valence
#
# $$4 \cdot \frac{p - q}{p + q}, \quad \text{rounded to a whole number.}$$
#
# That is +4 for a word found only in positive snippets, −4 for one found only in negative ones, and
# 0 for one that is equally common in both. "Beautiful" has $p = 27$ and $q = 3$, which gives
# $4 \cdot 24/30 = 3.2$, so its valence is 3.
#
# For the bags we use Python's `Counter`, a dict from each word to its count. It stores only the
# words that occur, which suits sparse counts, and gives 0 for any other. Adding two of them pours
# both bags into one.

# %%
tokens_of, verdict, score = working(tokenize, lexicon_rule, accuracy)
labelled = list(zip(train.docs, train.labels))
p = Counter(tokens_of(" ".join(text for text, label in labelled if label == "positive")))
q = Counter(tokens_of(" ".join(text for text, label in labelled if label == "negative")))
learned = {word: round(4 * (p[word] - q[word]) / (p[word] + q[word])) for word in p + q}

rare = [word for word in learned if p[word] + q[word] == 1]
print(f"{len(learned):,} word types, of which {len(rare):,} occur only once\n")
print(f"{'word':<10}{'p':>5}{'q':>5}{'learned':>9}{'lexicon':>9}")
for word in ["beautiful", "boring", "portrait", "too", "tv", "jokes", "war"]:
    print(f"{word:<10}{p[word]:>5}{q[word]:>5}{learned[word]:>9}{lexicon.get(word, 'none'):>9}")

# %% [markdown]
# The counts agree with the raters about "beautiful" and "boring". They also find rules that you
# might never have thought of: critics say "portrait" when they admire a film, and "too" or "tv"
# when they do not. In a film review, "jokes" is a bad sign and "war" is not.

# %% tags=["quiz"]
quiz(
    "We now score the learned lexicon on training and on dev snippets. What do you expect?",
    [
        (
            "About the same on both, since they are random parts of one collection.",
            False,
            "That is true of VADER, which has seen neither. But the learned valences were made "
            "from the training snippets' own labels.",
        ),
        (
            "Higher on the training snippets, and that is the figure to report.",
            False,
            "It will be higher, but it measures memory. A classifier is for documents whose labels "
            "we do not have yet.",
        ),
        (
            "Higher on the training snippets, but the dev figure is the one to believe.",
            True,
            "A word that occurs once gets +4 or -4 from its own snippet's label, and then gives "
            "that label back. On a new snippet it is little more than a guess.",
        ),
    ],
)

# %%
sample = [tokens_of(text) for text in train.docs[:1000]]
on_train = score(train.labels[:1000], [verdict(tokens, learned) for tokens in sample])
results["learned lexicon"] = score(dev.labels, [verdict(tokens, learned) for tokens in dev_tokens])
print(f"On 1,000 training snippets: {on_train:.1%}")
print(f"On the dev set:             {results['learned lexicon']:.1%}")
show(
    plots.scoreboard(dict(sorted(results.items(), key=lambda item: item[1]))),
    alt="Dev accuracy of five classifiers. The majority label and three keywords are near 50%, the "
    "lexicon rule and VADER are in the low 60s, and the learned lexicon is in the mid 70s.",
)

# %% [markdown]
# The training score is far too flattering. Fitting accidents of the training set that do not hold
# elsewhere is called **overfitting**, and it is the reason for keeping data back. But the honest
# figure is still well ahead: in the chart, where the dashed line is the coin, a few lines of
# counting gain ten points on all of VADER's ratings and rules.
#
# Our choices are made, so we may open the test set, once. We also confirm our tools against
# scikit-learn, the standard Python library for this work. Its `CountVectorizer` makes bags of
# words: `fit` collects a vocabulary, and `transform` counts over it.

# %%
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score

tokens_of, verdict, score, bag = working(tokenize, lexicon_rule, accuracy, bag_of_words)
for name, predicted in {
    "VADER": [vader_rule(text) for text in test.docs],
    "learned lexicon": [verdict(tokens_of(text), learned) for text in test.docs],
}.items():
    ours, theirs = score(test.labels, predicted), accuracy_score(test.labels, predicted)
    print(f"{name:<16} test accuracy {ours:.1%}, and by scikit-learn {theirs:.1%}")

vectoriser = CountVectorizer(analyzer=tokens_of).fit(seen)
print("Our bag:       ", bag(tokens_of(seen[3]), vocabulary))
print("scikit-learn's:", vectoriser.transform(seen).toarray()[3].tolist())

# %% [markdown]
# VADER's score is the baseline to beat from here on, and we have beaten it already. But our formula
# for the valences was a guess. It gives its strongest valences to words that it has seen just
# once, and it cannot say how sure it is. The next two lessons derive a better formula.
#
# Each lesson has a question to answer in your own words. Double-click the answer cell, type, and
# press Shift+Enter. Leave the question's heading as it is: that is how your answer is found.

# %% [markdown] tags=["question"]
# ### Written question 0.1: patching the rules
#
# A friend reads every **test** snippet that the lexicon rule gets wrong, edits the lexicon until
# most of them come out right, and reports 90% test accuracy.
#
# (a) Why should you not expect 90% on next week's reviews, and how should your friend have used the
# three parts of the data?
#
# (b) Your friend now wants the rule to call "good" and "not bad" positive, and "bad" and "not good"
# negative. Find valences for the three words that do it, or show that there are none.

# %% [markdown] tags=["model-answer"]
# (a) The edits were fitted to those very snippets, so the test set has become training data. The
# 90% partly measures how well its accidents were memorised, and new reviews will not share them.
# The friend should have read errors in the training set, used the dev set to decide which edits to
# keep, and scored the test set once, at the end.
#
# (b) There are none. "Good" needs a valence above 0, so "not good" can be negative only if "not"
# has a valence below 0. "Bad" needs a valence of at most 0, so "not bad" can be positive only if
# "not" has a valence above 0. It cannot have both. In a sum, a word always adds the same amount,
# and so it cannot reverse its neighbour.
#
# **Rubric (3 points).** 1 for seeing that the test set was used for fitting, so its score is too
# high; 1 for the roles of train, dev and test; 1 for showing that "not" would need both signs.

# %% [markdown]
# ## Recap
#
# - A classifier maps a document to one of a fixed set of classes. Accuracy is the share that it
#   gets right, and means little without a baseline beside it.
# - A tokeniser turns text into tokens. A bag of words counts them over a fixed vocabulary, and
#   forgets their order.
# - Rules are readable and need no labels, but are hard to state, costly and tied to one field.
# - Supervised learning builds the classifier from labelled examples. Fit on the training set,
#   choose on the dev set, and report on the test set.
#
# | Notation | Meaning |
# |---|---|
# | $d$, $\mathcal{D}$ | A document; the set of all possible documents |
# | $c$, $C$, $K$ | A class; the set of classes; their number |
# | $(d_i, c_i)$, $n$ | A training document with its gold label; the number of them |
# | $F$ | The classifier, a function from $\mathcal{D}$ to $C$ |
# | $V$, $\lvert V \rvert$ | The vocabulary; its size |
# | $\mathbf{x}$, $x_j$ | A document's bag of words; the count of word $j$ in it |
#
# ## Check and hand in
#
# `progress` shows your best result so far on each exercise, and remembers it after you close the
# notebook. With nothing in the brackets, it shows the whole course.

# %%
progress("00")

# %% [markdown]
# What gets graded is the saved file, not what the kernel remembers. So finish like this:
#
# 1. Choose **Kernel → Restart Kernel and Run All Cells**, and see that your checks still pass.
# 2. Save the notebook.
# 3. Open a terminal with **File → New → Terminal**, and run
#    `coursekit check 00_text_as_data.ipynb`. It scores the file as the class grader will.
# 4. If you are taking a class, hand in the file `00_text_as_data.ipynb`.
