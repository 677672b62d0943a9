"""Runs that outlive a process: record searches, censuses, and their ledgers."""
