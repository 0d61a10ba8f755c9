"""The trained reader, in the place of the thesis's GLARF (3.5): a parse in, reports out."""
