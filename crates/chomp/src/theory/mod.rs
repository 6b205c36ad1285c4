//! Why a bite wins: known strategies, and the logic of Wilson's chapter 6.
