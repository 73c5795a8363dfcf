"""The derivation language: its syntax tree, readers and printers."""
