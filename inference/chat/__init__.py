"""The two chats, and what they share.

- `tokens`: the tokeniser.
- `short_replies`: yes, no, don't know, the second one, back and start again.
- `turn`: the protocol by which the terminal, the pages and the API drive either chat.
- `field/`: the grammar of a farmer's messages about a field.
- `depot/`: the grammar of questions about depots and their classes.

The words are in `data/words/` and in each pack, and `knowledge/text/word_lists.py` reads them.
"""
