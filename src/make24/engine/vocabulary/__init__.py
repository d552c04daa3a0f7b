"""The words that make24 reads, in one table for each language. Those it writes are in locale/.

Every language is read at all times, whatever the language of messages. To add one, write its table
beside `english.py`, with as many fields as you like, and list it in TABLES.
"""

from make24.engine.vocabulary.chinese import CHINESE
from make24.engine.vocabulary.english import ENGLISH
from make24.engine.vocabulary.french import FRENCH
from make24.engine.vocabulary.german import GERMAN
from make24.engine.vocabulary.spanish import SPANISH
from make24.engine.vocabulary.table import merged

TABLES = (ENGLISH, CHINESE, FRENCH, SPANISH, GERMAN)
VOCABULARY = merged(TABLES)
