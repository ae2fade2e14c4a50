"""The pages for farmers: the chat, the advice, search and comparison."""
