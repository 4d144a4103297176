"""The tree search: a Python driver over numba kernels.

It is branch and bound over sets of candidates, with a cache of bounds and totals. A guess meets the
cheapest refutation first: the bound from its parts' sizes, the set's shortlist, the cache, one scan
of each part, and only then recursion. Under a limit on guesses, until there is a tree, the search
takes the first guess that fits and tries the largest part first.

Two shortcuts would make a proof wrong. A subset need not be easier than its set, so no bound
assumes that it is. And Wordle solvers cut off words that differ in one place by counting the
letters that guesses can test, which does not hold when replies are counts.
"""
