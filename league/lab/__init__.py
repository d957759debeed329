"""Questions answered by rolling many matches: the Strategy Lab, odds and the balance report."""
