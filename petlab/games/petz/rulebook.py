"""The rules of Dungeon Petz in petlab's words. "rulebook" is the summary that petlab follows first."""

from petlab.engine import Rule, topic

RULES = (
    *topic(
        "Set-up",
        Rule("length", "Four players play six rounds, and two or three play seven."),
        Rule(
            "start",
            "You start with 7 imps and 5 more waiting, 3 gold, a cage with 1 manure, and a need card of "
            "each colour.",
        ),
        Rule(
            "base-game",
            "Without Dark Alleys the game is a round shorter and has no alley spaces. You start with 6 "
            "imps, 4 waiting, and 2 gold. There are three neutral imps with three players, and six with two.",
            "publisher",
        ),
        Rule(
            "starter",
            "No lot is drawn: seat A goes first, unless the option “First player” names another.",
            "ruling",
        ),
        Rule(
            "opening-market",
            "The market opens with 3 cages, 2 addons, 2 artifacts, 3 accessories, 3 young pets and 1 older "
            "pet.",
        ),
        Rule("neutrals", "Neutral imps block spaces: four of them with three players, and eight with two."),
        Rule("loops", "The order of the spaces that neutral imps walk over is petlab's own.", "invented"),
        Rule(
            "own-numbers",
            "Colour bars, most diets, cages, addons, book colours, customers' weights, food amounts, "
            "accessories, facilities and spare need cards are petlab's own. Type a box's numbers into the "
            "sheets to replace them.",
            "invented",
        ),
        Rule(
            "achievement", "The Achievement Tile only marks high scores, so petlab just counts VP.", "ruling"
        ),
        Rule(
            "left-out",
            "petlab leaves out the publisher's optional rules: a card played as two needs, more tiles face "
            "up at the start, and a last round in order of VP. Nor does the accessory shop give back an imp "
            "that was already sent, or a black market lot become free.",
            "ruling",
        ),
        Rule(
            "open-discards",
            "Discards are public. A pile of tiles, other than pets, is made anew from its discards.",
            "ruling",
        ),
    ),
    *topic(
        "Phase 1: setup",
        Rule(
            "round", "A round has six phases: setup, shopping, need cards, showing off, business and aging."
        ),
        Rule(
            "reveal",
            "Exhibitions run from round 2 and are known a round ahead. Customers come from round 3, two in "
            "the last round, and are known two rounds ahead.",
            "publisher",
        ),
        Rule(
            "facility-row",
            "One more of the six facilities turns up each round, unless a neutral imp blocks their space.",
        ),
        Rule(
            "neutrals-move",
            "From round 2, each neutral imp moves one space on, before anything is restocked. "
            "With “Neutral imps move first” off, they move after the food.",
            "ruling",
        ),
        Rule(
            "restock-food",
            "The stands are cleared and filled as the round's exhibition shows. A blocked stand stays "
            "empty, and a neutral imp on the green or red dummy takes a vegetable or a meat off the mixed "
            "stand.",
        ),
        Rule("income", "The start player gets 1 gold, as does the second of four players. The others get 2."),
        Rule(
            "restock-cages", "The top cage goes, the lowest one left moves to the top, and two new ones come."
        ),
        Rule("restock-addons", "The top addon goes, the lower one moves up, and a new one comes."),
        Rule(
            "unsold-pets",
            "Each unsold older pet leaves and adds 1 meat to the meat stand. Stareplant adds a vegetable "
            "instead, Baby Golem 1 gold and Ghosty nothing.",
        ),
        Rule(
            "restock-pets",
            "Unsold young pets grow to size 3. Three new ones come, or two if a space of theirs is blocked.",
        ),
        Rule("restock-artifacts", "Old artifacts go, and two new ones come unless their space is blocked."),
        Rule(
            "restock-accessories",
            "The top accessory goes, the others move up, and a new one comes unless their space is blocked.",
        ),
        Rule(
            "blocked-stock",
            "A blocked cage space means one new cage fewer. Blocked addons stay as they are. If older pets "
            "are blocked, the first of them leaves with no meat. A blocked meat stand gains nothing from "
            "unsold pets.",
            "publisher",
        ),
    ),
    *topic(
        "Phase 2: shopping",
        Rule(
            "groups",
            "In secret, form one to six groups, each with an imp at least. Every imp and gold adds 1 to a "
            "group's size. You may keep some at home.",
        ),
        Rule("send", "Groups go out from the largest down, each to a free space, and their gold is spent."),
        Rule(
            "equal-groups",
            "Within one size, players send one group each in turn from the start player. You pick among "
            "your own.",
        ),
        Rule("forfeit", "A group may stay home instead. It keeps its gold, and its imps are available."),
        Rule("buy-food", "At a food stand you take all that is on it.", "publisher"),
        Rule(
            "buy-artifacts",
            "At the artifact tent you take both artifacts, and they work at once.",
            "publisher",
        ),
        Rule(
            "buy-cage",
            "A group with two imps or more may take one cage. There are two such spaces.",
            "publisher",
        ),
        Rule("buy-addon", "At the addon stall you take one addon.", "publisher"),
        Rule(
            "buy-pet",
            "A group with gold in it may take one pet. Young pets have two spaces and older pets one.",
            "publisher",
        ),
        Rule(
            "immigration",
            "One more of your waiting imps is ready each round. Immigration brings all that are ready, to "
            "work from next round.",
            "publisher",
        ),
        Rule(
            "arrivals",
            "Imps become ready to immigrate in rounds 1 to 5, or 1 to 4 without Dark Alleys, however many "
            "play.",
            "ruling",
        ),
        Rule(
            "hospital",
            "At the hospital you get one of the five potions, and your hurt imps come home for next round.",
            "publisher",
        ),
        Rule("judging", "Helping the judges adds 2 to your score in this round's exhibition.", "publisher"),
        Rule("platform", "Imps sent to the platform stay there until each is spent on a sale.", "publisher"),
    ),
    *topic(
        "Dark Alleys",
        Rule(
            "black-market",
            "The black market is stocked once: food, a cage, an addon, an artifact, two accessories, a "
            "young pet and the Bodyguard. One lot costs 1 gold from home, and any group can fetch it. "
            "The food is one of three crates, and the pet does not grow until it is bought.",
            "ruling",
        ),
        Rule(
            "bodyguard",
            "The one Bodyguard adds 2 to the size of a group that has an imp. He does no other work, and "
            "always comes home.",
            "invented",
        ),
        Rule("buy-accessory", "At the accessory shop you take one accessory.", "ruling"),
        Rule(
            "permit",
            "The facility office lets you use, for good, the facilities that are face up when you visit.",
            "invented",
        ),
        Rule(
            "fortune-teller",
            "The Fortune Teller lends you a need card of each colour, and shows you one face-down "
            "exhibition or customer.",
            "ruling",
        ),
        Rule(
            "experiment",
            "Before anyone's needs are shown, the Experimental Cage gets one extra for the round: "
            "strength, antimagic, a toy, grazing, a meat feeder or litter.",
            "invented",
        ),
        Rule(
            "jukebox",
            "The Jukebox is an addon set to strength, antimagic or a toy. Before anyone's needs are "
            "shown, 1 gold changes it.",
            "invented",
        ),
        Rule("canned-food", "Canned Food, used up, meets all the hunger that one pet has left.", "invented"),
        Rule(
            "lollipop", "The Lollipop, used up, meets all the play needs that one pet has left.", "invented"
        ),
        Rule("skelly", "Skelly comes with a potion, if one is left.", "invented"),
        Rule(
            "wreckie",
            "If Wreckie's anger is above its cage's strength, it destroys that plot's addon, even when "
            "caught.",
            "invented",
        ),
        Rule(
            "radiate",
            "Glowie never mutates from its own magic. Each of your other pets gains those mutations instead. "
            "This is the published ability, as a review describes it "
            "(hiewandboardgames.blogspot.com/2018/09/dungeon-petz-dark-alleys.html). "
            "The figures on its card are petlab's own.",
            "publisher",
        ),
    ),
    *topic(
        "Phase 3: need cards",
        Rule(
            "install",
            "New cages and addons go on plots for good. One that is covered is discarded; the plot keeps "
            "its manure.",
        ),
        Rule("scrap", "A new cage or addon that you do not place is discarded.", "ruling"),
        Rule(
            "house",
            "Each pet gets a cage of its own. Suffering and mutations move with the pet, and manure stays.",
        ),
        Rule("no-cage", "A pet without a cage is lost, and you may choose to lose one."),
        Rule(
            "accessories",
            "An accessory stays on its pet and works as one more colour bar, without adding size. A pet "
            "wears two at most, and you may keep one for later.",
            "ruling",
        ),
        Rule("draw", "Draw a need card for each colour bar that your pets show, and for each accessory."),
        Rule(
            "empty-deck",
            "An empty need deck is made anew from its discards. With none, a spare card shows the deck's "
            "main need.",
            "publisher",
        ),
        Rule(
            "assign",
            "From your whole hand, give each pet one face-down card of the right colour for each bar. A "
            "potion fits any bar.",
        ),
    ),
    *topic(
        "Phase 4: showing off",
        Rule(
            "evaluate",
            "In turn order, each shop meets its needs in seven steps: hunger, poop, play, anger, magic, "
            "disease, potions.",
        ),
        Rule(
            "hunger",
            "Each hunger takes one food that the pet eats, or gives 1 suffering. The oldest food goes first.",
        ),
        Rule(
            "cage-food",
            "Grazing meets one hunger of a pet that eats vegetables, and a feeder one of a pet that eats "
            "meat.",
            "publisher",
        ),
        Rule("poop", "Each poop adds 1 manure to the cage."),
        Rule(
            "absorbing",
            "An absorbing cage soaks up one of this round's poops. Old manure stays.",
            "publisher",
        ),
        Rule(
            "play",
            "Each play need takes an available imp beside the cage, or gives 1 suffering. An imp between "
            "two plots serves both.",
        ),
        Rule("toy", "Each toy meets one play need.", "publisher"),
        Rule(
            "anger",
            "For each anger above the cage's strength, an available imp goes to hospital. Otherwise the pet "
            "escapes and is lost.",
        ),
        Rule("magic", "Each magic above the cage's antimagic gives a mutation."),
        Rule("lost-mutation", "A pet with two mutations is lost."),
        Rule(
            "disease",
            "If disease cards and manure add up to 3 or more, the pet gains that total less 1 in suffering.",
        ),
        Rule(
            "disease-card",
            "A pet with no disease card never falls ill. "
            "With “Disease needs a card” off, manure alone can do it.",
            "ruling",
        ),
        Rule(
            "potion", "A potion asks nothing of you, but you discard a card of the colour that it replaced."
        ),
        Rule(
            "lost-suffering",
            "After the seven steps, a pet with more suffering than its size is lost. Under the published "
            "rules, as much as its size is enough.",
        ),
        Rule(
            "loss-cost",
            "A lost pet costs 1 VP for every full 10 that you have. "
            "The option “Lost pets cost VP” can waive this.",
        ),
        Rule(
            "exhibition",
            "From round 2, scores above 0 are ranked. Four players win 8, 6, 4 and 2 VP. Tied players each "
            "get their best place, less 1 for each other player in the tie.",
        ),
        Rule(
            "small-awards",
            "Three players win 7, 4 and 2 VP in an exhibition, and two win 6 and 2.",
            "invented",
        ),
        Rule(
            "entry",
            "Needs count as assigned, met or not. A one-pet exhibition takes your best pet, and needs one.",
            "publisher",
        ),
        Rule("freestyle", "Freestyle counts a pet's commonest need, but never its potions.", "ruling"),
    ),
    *topic(
        "Artifacts",
        Rule(
            "book",
            "A book offers two colours. Pick one, and hold one more card of it from then on.",
            "publisher",
        ),
        Rule(
            "crystal-ball",
            "With the Crystal Ball, swap up to three cards for new ones of their colours before you draw.",
            "publisher",
        ),
        Rule(
            "shovel",
            "With the shovel, one available imp a round clears 2 manure from any cages. petlab offers it "
            "just before disease, when it does most good.",
            "ruling",
        ),
        Rule(
            "armor",
            "With Imp Armor, up to two available imps a round each add 1 strength or antimagic to a cage, "
            "unhurt.",
            "publisher",
        ),
        Rule(
            "employee",
            "With Employee of the Month, one imp a round counts double at playing, catching, cleaning or "
            "wearing armor.",
            "publisher",
        ),
        Rule(
            "whip",
            "The Whip of Obedience adds half a point in each round's exhibition, but not in the finals.",
            "publisher",
        ),
        Rule(
            "box",
            "The Magic Box comes with one food that suits any pet and never spoils. When empty, it can take "
            "one just before food ages.",
            "publisher",
        ),
    ),
    *topic(
        "Phase 5: business",
        Rule(
            "sell",
            "You may sell one pet of size 4 or more to each customer, for twice its match in VP, and its "
            "price plus 1 gold for each accessory.",
        ),
        Rule("match", "A customer buys only a pet whose match is above 0. Manure never counts.", "publisher"),
        Rule(
            "platform-sale",
            "Once a round, spend an imp from the platform to get three times the match. It works again next "
            "round.",
        ),
        Rule(
            "mutant-fee",
            "Selling a mutated pet costs 2 gold, which may come out of its price. If you cannot pay, there "
            "is no sale.",
            "ruling",
        ),
        Rule("discard-needs", "Assigned cards are discarded, and used potions go back to the hospital."),
        Rule("fortune-discard", "If you visited the Fortune Teller, discard a card of each colour."),
        Rule("use-facility", "You may use one facility that your permit covers."),
        Rule("clean", "An available imp may clear 2 manure from empty cages."),
        Rule("odd-jobs", "Each imp that is still available earns 1 gold."),
    ),
    *topic(
        "Phase 6: aging",
        Rule("grow", "Pets of size 2 or 3 grow by two. Larger ones grow by one, up to 7.", "publisher"),
        Rule(
            "spoil",
            "Vegetables serve for three rounds and meat for two, then they spoil. "
            "The option “Shelf life” sets both.",
            "ruling",
        ),
        Rule("imps-home", "Imps come home, but for those in the hospital and on the platform."),
        Rule("pass-start", "The next player clockwise starts the next round."),
        Rule(
            "catch-up",
            "With four players, the lowest VP starts the last round; a tie goes to the first on the "
            "holder's left. The option “Last place starts” can turn this off.",
            "ruling",
        ),
    ),
    *topic(
        "The end",
        Rule(
            "finals",
            "Two final exhibitions add their totals to your VP. Under the published rules each is ranked "
            "like any exhibition, and a total below 0 is also taken off.",
        ),
        Rule(
            "business-final",
            "Business: half a point a gold; 1 for each food, potion, artifact and the Bodyguard; 2 for "
            "Canned Food or a Lollipop; -2 for each imp in hospital, on the platform or yet to immigrate.",
        ),
        Rule(
            "display-final",
            "Display: 2 a pet; 1 for each cage, addon and accessory; -1 for each suffering, manure and "
            "mutation.",
        ),
        Rule("win", "The most VP wins, and a tie is shared."),
    ),
)
