"""The numbers and records that the kernels share with Python."""

import numpy as np

# The total of a set that no tree solves in time.
NEVER = (1 << 29) - 1
# The width that tries every guess. What is found at this width is proved.
EVERY = (1 << 12) - 1

# An effort that is never reached.
UNLIMITED = 1 << 61

# The replies are numbered from 0, the most frequent first. Only the first few make large parts.
# Vector code counts them a group at a time. In the table, those after the first group have LATER
# added, which sets the high bit and so hides them from a lookup.
COMMON, GROUP, WIN, LATER = 6, 14, 14, 114
# The table keeps the replies to so many guesses together: a cache line for each secret.
BLOCK = 64

# kernels/sharpen.py looks at so many guesses at most, and at their parts up to this size.
MOST_SPLITTERS, RARE = 100, 3
KEPT_TALLIES = 8
# The most that the table of kernels/shortlist.py takes for one set.
SHORTLIST_BYTES = 1 << 20

# A listed guess: its bound, what kernels/sharpen.py found for its parts, and the guess.
BOUND_SHIFT, EASED_SHIFT = 32, 16

# A fact about a set, in 63 bits: its total (or a lower bound), the guess that gets it, the width
# that it holds for, how dear it was to learn, and whether the total is attained.
# In place of a guess, a bound has how far it lies above the par of kernels/shares.py, or below.
TOTAL_SHIFT, GUESS_SHIFT, WIDTH_SHIFT, COST_SHIFT, ATTAINED = 34, 18, 6, 1, 1
GUESS_MASK, COST_MASK = 0xFFFF, 31

# Why a thread gave up.
STOPPED, OUT_OF_STACK = 1, 2

# The cache has four entries of two words in each bucket, and starts with this many buckets.
BUCKET_BYTES = 64
FIRST_BUCKETS = 1 << 16

# One for each thread. Fields marked * are addresses.
WORK = np.dtype(
    [
        (name, np.int64)
        for name in (
            "table",  # * u8 [block, secret, guess]; secret i is also guess i
            "columns",  # guesses, rounded up to 64 with some that tell nothing
            "replies",  # how many there are, without the win
            "order",  # * u8: their numbers, in the order of the rules
            "hard",  # whether only a candidate may be guessed
            "secrets",
            "keys",  # * i64 [secret, 2]: random numbers, summed to name a set
            "cache",  # * buckets
            "mask",  # * shared: the buckets in use, less one
            "buckets",  # the most that it may grow to
            "threads",
            "stores",  # entries that this thread has added
            "stop",  # * shared: non-zero asks every thread to give up
            "halted",  # 0, STOPPED or OUT_OF_STACK
            "effort",  # work done so far, in units that do not depend on the machine
            "budget",  # the effort at which to give up
            "width",
            "branches",  # the most parts that a guess makes of the set last assessed
            "reach",  # the most of its secrets that two guesses can find
            "hinge",  # each secret beyond so many adds a third guess to any subset's total
            "knee",  # and each beyond so many a fourth
            "spread",  # how far the least bound in a lane of its guesses is above the least of all
            "parts",  # * u8 [guess]: how many each guess makes of it; after a tally, its merit
            "common",  # * u8 [vector, reply, lane]: the sizes of the first parts, up to 255
            "tallies",  # * the names of the last sets tallied, then `common` and `parts` for each
            "oldest_tally",
            "eased",  # * u16 [guess]: a bit for each part with a hinge 1 less, a byte up for 2 less
            "sharpened",  # whether `eased` is filled
            "script",  # * i64: the rare parts of the splitters
            "bounds",  # * i32 [guess]
            "scores",  # * i32 [guess]
            "counts",  # * u16 [reply, lane]
            "any_tree",  # ATTAINED to take the first tree that fits the guesses left, or else 0
            "scratch",  # * 16 KB, 8 bytes for each guess, and room for the parts of one
            "stack_end",  # * the last address at which a frame may start
            "letters",  # * u8 [guess, place], for complete code spaces only
            "length",
            "symbols",
            "distinct",  # whether the space is that of the codes with no symbol twice
        )
    ],
    align=True,
)
