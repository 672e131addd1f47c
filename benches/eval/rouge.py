"""ROUGE-1 and ROUGE-2 F1 by `rouge-score`. In: {language, pairs: [[reference, summary]]}. Out: [[R1, R2]]."""

import functools
import json
import re
import sys
from types import SimpleNamespace

from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer, tokenize

# The library's own tokenizer and stemmer, with each word stemmed once.
STEMMER = SimpleNamespace(stem=functools.cache(PorterStemmer().stem))
TOKENIZERS = {
    "english": lambda text: tokenize.tokenize(text, STEMMER),
    "russian": lambda text: re.findall(r"\w+", text.lower()),
    "chinese": lambda text: re.findall(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+", text.lower()),
}

request = json.load(sys.stdin)
tokenizer = SimpleNamespace(tokenize=functools.cache(TOKENIZERS[request["language"]]))
scorer = rouge_scorer.RougeScorer(["rouge1", "rouge2"], tokenizer=tokenizer)
scores = (scorer.score(reference, summary) for reference, summary in request["pairs"])
json.dump([[100 * score["rouge1"].fmeasure, 100 * score["rouge2"].fmeasure] for score in scores], sys.stdout)
