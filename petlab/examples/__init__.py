"""Short games to read, play and start from. `petlab new-game FOLDER --like NAME` copies one.

>>> import petlab
>>> from petlab.examples import pig
>>> petlab.new_game(pig.GAME).decision.prompt
'Roll, or bank 0 points?'
"""
