"""Ranks sentences with sumy. In: {language, documents: [[sentence]]}. Out: for each, {method: [index, best first]}."""

import functools
import json
import logging
import re
import sys
import warnings
from types import SimpleNamespace

import jieba
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

METHODS = {"LexRank": LexRankSummarizer, "TextRank": TextRankSummarizer, "LSA": LsaSummarizer}


def to_words(language: str, sentence: str) -> tuple[str, ...]:
    """As sumy's tokenizer, which needs data that NLTK downloads: words of letters, and jieba's for Chinese."""
    words = jieba.cut(sentence) if language == "chinese" else re.findall(r"\w+(?:-\w+)*", sentence)
    return tuple(word for word in words if re.fullmatch(r"[^\W\d_](?:[^\W\d_]|-)*", word))


def rank(summarizer, document: ObjectDocumentModel) -> list[int]:
    order = []
    # sumy hands its sentences, best first, to a function given in place of a count.
    summarizer(document, lambda rated: order.extend(info.order for info in rated) or [])
    return order


def main() -> None:
    warnings.simplefilter("ignore")
    jieba.setLogLevel(logging.ERROR)
    request = json.load(sys.stdin)
    language = request["language"]
    tokenizer = SimpleNamespace(to_words=functools.partial(to_words, language))
    stemmer = functools.cache(Stemmer(language))
    summarizers = {name: method(stemmer) for name, method in METHODS.items()}
    for summarizer in summarizers.values():
        summarizer.stop_words = get_stop_words(language)
    rankings = []
    for sentences in request["documents"]:
        document = ObjectDocumentModel([Paragraph([Sentence(text, tokenizer) for text in sentences])])
        rankings.append({name: rank(summarizer, document) for name, summarizer in summarizers.items()})
    json.dump(rankings, sys.stdout)


if __name__ == "__main__":
    main()
