"Built-in languages, one per file.  \"Model-made\" means written by a language model, unchecked."
