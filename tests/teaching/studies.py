"""A study in the form that Lichess exports."""

FORK = "r3k3/pp3ppp/8/1N6/8/8/PP3PPP/6K1 w - - 0 25"
STUDY = f"""[Event "Forks: The rook in the corner"]
[Result "*"]
[Variant "From Position"]
[StudyName "Forks"]
[ChapterName "The rook in the corner"]
[FEN "{FORK}"]
[SetUp "1"]
[Orientation "white"]
[ChapterMode "gamebook"]

{{ Two targets, à la carte. Which? }} {{ [%csl Ra8,Re8] }}
25. Nc7+! {{ Check comes first. }} {{ [%cal Gc7a8] }} \
(25. Nxa7? {{ Only a pawn, and it is guarded. }} 25... Rxa7) \
(25. Nd6+ {{ A check, with one target too few. }}) \
25... Kd7 {{ Now collect. }} 26. Nxa8 $18 {{ A whole rook. }} *


[Event "Forks: Black replies"]
[Result "*"]
[Orientation "black"]

1. e4 {{ [%clk 0:05:00] }} {{ Take the centre. }} 1... e5 (1... c5! 2. Nf3 d6) 2. Nf3 Nc6 *


"""
