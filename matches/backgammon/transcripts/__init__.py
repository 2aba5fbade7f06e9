r"""Match transcripts in the Jellyfish `.mat` format, which most sites and programs exchange.

>>> history = read_transcript('''
...  3 point match
...  Game 1
...  Ann : 0                        Bo : 0
...   1) 31: 8/5 6/5                 Doubles => 2
...   2)  Drops                      Wins 1 point
... ''')
>>> history.names, history.score, history.winner
(('Ann', 'Bo'), (0, 1), None)
>>> read_transcript(write_transcript(history)) == history
True
"""

from matches.backgammon.transcripts.errors import BadTranscript, Irregularity
from matches.backgammon.transcripts.reader import MAX_BYTES, read_transcript
from matches.backgammon.transcripts.writer import write_transcript

__all__ = ["MAX_BYTES", "BadTranscript", "Irregularity", "read_transcript", "write_transcript"]
