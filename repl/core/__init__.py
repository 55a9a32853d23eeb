"""The listener and transcripts, independent of any terminal."""
