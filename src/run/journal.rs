//! A file of what was observed, from which a run resumes.
