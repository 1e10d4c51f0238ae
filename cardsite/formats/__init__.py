"""Where a language writes numbers or dates otherwise than Django has it."""
