"""Players without an account, and the merge of their games into one."""
