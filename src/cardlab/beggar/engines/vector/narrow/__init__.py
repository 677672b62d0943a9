"""The fastest kernel: two players, standard play, and a deck of up to 16 court cards."""
