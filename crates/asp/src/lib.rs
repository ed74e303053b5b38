//! Shortest Unblock plans from an incremental ASP encoding and clingo.
