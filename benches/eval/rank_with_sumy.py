"""Ranks sentences with sumy. In: {language, documents: [[sentence]]}. Out: for each, {method: [index, best first]}."""

import functools
import json
import logging
import re
import sys
from types import SimpleNamespace

import jieba
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

METHODS = {"LexRank": LexRankSummarizer, "TextRank": TextRankSummarizer, "LSA": LsaSummarizer}
# sumy has no list for Russian.
RUSSIAN_STOP_WORDS = """а без более бы был была были было быть в во все всех для до его ее если есть еще же за и из или их
к как ко когда который которые которая которых между может мы на над не нет ни но о об однако он она они от по под при с
со так также такой те тем то того только том у уже чем что чтобы эта эти этих это этого этой этом этот"""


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
    jieba.setLogLevel(logging.ERROR)
    request = json.load(sys.stdin)
    language = request["language"]
    tokenizer = SimpleNamespace(to_words=functools.partial(to_words, language))
    stemmer = functools.cache(Stemmer(language))
    summarizers = {name: method(stemmer) for name, method in METHODS.items()}
    for summarizer in summarizers.values():
        summarizer.stop_words = RUSSIAN_STOP_WORDS.split() if language == "russian" else get_stop_words(language)
    rankings = []
    for sentences in request["documents"]:
        document = ObjectDocumentModel([Paragraph([Sentence(text, tokenizer) for text in sentences])])
        rankings.append({name: rank(summarizer, document) for name, summarizer in summarizers.items()})
    json.dump(rankings, sys.stdout)


if __name__ == "__main__":
    main()
