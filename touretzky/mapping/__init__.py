"""The mapping matrix, which both papers use to insert and delete segments."""
