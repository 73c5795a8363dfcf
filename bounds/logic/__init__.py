"""The one logic that every reader writes and every engine reads: terms, sorts and symbols."""
