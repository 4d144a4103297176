"""The numbers and records that the kernels share with Python."""

import numpy as np

# The total of a set that no tree solves in time.
NEVER = (1 << 29) - 1
# The width that tries every guess. What is found at this width is proved.
EVERY = (1 << 12) - 1

# An effort that is never reached.
UNLIMITED = 1 << 61

# The table numbers the other replies from 0. Vector code counts them a group at a time.
WIN = 255
GROUP = 14

# A fact about a set, in 63 bits: its total (or a lower bound), the guess that gets it, the width
# that it holds for, how dear it was to learn, and whether the total is attained.
TOTAL_SHIFT, GUESS_SHIFT, WIDTH_SHIFT, COST_SHIFT, ATTAINED = 34, 18, 6, 1, 1
GUESS_MASK, COST_MASK = 0xFFFF, 31

# The low bits of a secret's first key are 1, so those of a sum are the set's size.
SIZE_BITS, SIZE_MASK = 16, 0xFFFF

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
            "table",  # * u8 [secret, guess]; secret i is also guess i
            "stride",  # bytes from one row to the next
            "columns",  # guesses, rounded up to 64 with some that tell nothing
            "replies",  # how many there are, without the win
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
            "parts",  # * u8 [guess]: how many each guess makes of it
            "bounds",  # * i32 [guess]
            "scores",  # * i32 [guess]
            "counts",  # * u16 [reply, lane]
            "any_tree",  # ATTAINED to take the first tree that fits the guesses left, or else 0
            "scratch",  # * 8 KB, and 2 bytes for each secret
            "stack_end",  # * the last address at which a frame may start
            "letters",  # * u8 [guess, place], for complete code spaces only
            "length",
            "symbols",
            "distinct",  # whether the space is that of the codes with no symbol twice
        )
    ],
    align=True,
)
