"""Statements about all real numbers, proved by case splits and polynomial identities."""
