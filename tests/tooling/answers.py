"""Writing answers into a student notebook, as a student would."""

import nbformat

IDF = """def idf_weights(docs):
    words = {word for doc in docs for word in doc}
    return {w: math.log(len(docs) / sum(w in doc for doc in docs)) for w in words}"""
IDF_COUNTING_TOKENS = IDF.replace("w in doc for", "doc.count(w) for")
IDF_WITHOUT_EMPTY_DOCUMENTS = IDF.replace("len(docs)", "sum(map(bool, docs))")
TFIDF = """def tfidf(tokens, docs):
    idf = idf_weights(docs)
    return {word: tokens.count(word) * idf[word] for word in tokens if word in idf}"""


def answered(notebook_file, *answers):
    """The notebook, with each answer in place of the stub that has the same first word."""
    notebook = nbformat.read(notebook_file, as_version=4)
    for answer in answers:
        opening = answer.partition("(")[0] + "("
        [stub] = [cell for cell in notebook.cells if cell.source.startswith(opening)]
        stub.source = answer
    return notebook


def hand_in(notebook, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, file)
    return file
