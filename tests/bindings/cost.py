"""Prints what a tick of 10,000 NPCs and a read of their positions cost in each language, over what they cost in C++.

`play-LANGUAGE cost SCENARIO` steps to tick 300, and then plays the next 200 ticks five times, from a copy. It prints
the milliseconds of the quickest, and the digest. The languages take turns, and each one's quickest round counts.
"""
import subprocess
import sys
from pathlib import Path

SCENARIO = Path(__file__).with_name("cost.yaml")
ROUNDS = 7

languages = ["cpp", *sys.argv[1:]]
times = {language: [] for language in languages}
digests = set()
for language in languages * ROUNDS:
    milliseconds, digest = subprocess.check_output([f"play-{language}", "cost", SCENARIO]).split()
    times[language].append(float(milliseconds) / 200)
    digests.add(digest)
if len(digests) != 1:
    sys.exit(f"the digests differ: {digests}")
for language in languages:
    print(f"{language:8}{min(times[language]):.3f} ms a tick, {min(times[language]) / min(times['cpp']):.2f} times C++")
