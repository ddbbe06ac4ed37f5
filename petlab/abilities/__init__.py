"""Card sentences and house rules: their grammar, meaning and wording. It knows no game."""

from petlab.abilities.advice import Next, Offer, Place, SentenceError
from petlab.abilities.cards import AbilityCard, in_sentences
from petlab.abilities.common import Players, done_by
from petlab.abilities.extending import extend
from petlab.abilities.judging import QUESTIONS, Guess, power_asking
from petlab.abilities.phrases import Phrase, Word
from petlab.abilities.powers import in_force
from petlab.abilities.shape import Ability, Choose, Do, If
from petlab.abilities.triggers import PREVENT, Heard, moment, prevented, settle
from petlab.abilities.using import Hindrance, Power, Reader, Use
from petlab.abilities.vocabulary import Vocabulary

__all__ = [
    "PREVENT",
    "QUESTIONS",
    "Ability",
    "AbilityCard",
    "Choose",
    "Do",
    "Guess",
    "Heard",
    "Hindrance",
    "If",
    "Next",
    "Offer",
    "Phrase",
    "Place",
    "Players",
    "Power",
    "Reader",
    "SentenceError",
    "Use",
    "Vocabulary",
    "Word",
    "done_by",
    "extend",
    "in_force",
    "in_sentences",
    "moment",
    "power_asking",
    "prevented",
    "settle",
]
