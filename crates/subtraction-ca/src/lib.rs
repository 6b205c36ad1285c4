//! Subtraction games, and Turing machines compiled into them.
