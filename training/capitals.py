"""Count how often each English word has a capital inside a sentence.

python -m training.capitals TEXT...
"""

import re
import sys
from collections import Counter
from itertools import islice

import polysemy
from polysemy.storage.fitted import write_fitted
from polysemy.support.files import numbered_lines

LINES_OF_A_FILE = 60_000
LEAST_PERCENTAGE = 25
FEWEST_CAPITALS = 4
# Between two words in lower case, or at a clause's end: longer names and titles do not count.
LONE_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]+(?= [a-z]|[,.;?!]|['’]s)")


def main(paths):
    counts = Counter()
    for path in paths:
        for _, line in islice(numbered_lines(path), LINES_OF_A_FILE):
            counts.update(LONE_WORD.findall(line))

    senses_of = polysemy.load("wordnet").inventory.lexicon.of_token
    percentages = {}
    for word, capitals in sorted(counts.items()):
        if word[0].isupper() and capitals >= FEWEST_CAPITALS and senses_of[word]:
            percentage = round(100 * capitals / (capitals + counts[word.lower()] + 1))
            if percentage >= LEAST_PERCENTAGE:
                percentages[word.lower()] = min(percentage, 99)
    write_fitted("capitals", percentages)


if __name__ == "__main__":
    main(sys.argv[1:])
