// `make report` builds this. Every figure in a table or the plot comes from bench/results.json.
#import "figures.typ": *

#set document(title: "Solving Safari Rush Hour with decoupled search", date: none)
#set page(paper: "a4", margin: (x: 2.1cm, y: 2cm), numbering: "1")
#set text(size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true)
#set heading(numbering: "1")
#show heading: set block(above: 1.3em, below: 0.7em)
#show figure.caption: set text(size: 9.5pt)
#show table: set par(justify: false)
#show figure: set block(above: 1.2em, below: 1.2em)

#align(center)[
  #text(17pt, weight: "bold")[Solving Safari Rush Hour with decoupled search]

  The search of `safari`, in the safari-rush toolkit
]

= The program

`safari` finds shortest solutions of Safari Rush Hour: a 7×7 board with pieces that slide along a row
or a column, and up to three 2×2 _squares_ that slide both ways. One square, the rover, must leave through a
gate; the others are mounds. A slide of any length is one move. The program is written in Rust, and runs
A\* or IDA\* on one thread within 200 MB. The same search solves Rush Hour boards up to 16×16.

Three ideas carry it. A node stands for a whole _product_ of boards (@decoupling). The heuristic is the
same kind of search, run backwards on a simpler puzzle (@heuristic). And that puzzle is made less simple
while the search runs, when trials show that this will pay (@refinement). @sets compares the result with
a tuned breadth-first search. All node counts in this report include the heuristic's own.

#figure(sets-table, caption: [
  `safari` against breadth-first search (BFS), in one run on #results.processor. The cards are the game's
  own; the other sets are generated, and _blocked_ has no solutions.
]) <sets>

= Decoupled states <decoupling>

Most of a plain search tree is pieces shuffling about without affecting each other. Pieces in different
columns never touch, so we branch only on the moves of the _centre_, which is the squares and the pieces
of the rows. Each column is a _leaf_. This is the star-topology decoupling of Gnad and Hoffmann.

A node holds the centre's position, a cost $g$, and for each leaf a _price_ for each of its at most ten
arrangements: the fewest moves within that column that lead there, given the centre's moves so far. The
node stands for every board that picks one arrangement from each leaf, at a cost of $g$ plus the prices
picked. A centre move strikes out the arrangements in its way, and is illegal if a leaf has none left.
Each leaf's lowest price then moves into $g$, and its pieces spread into the cells that were freed.

*Dominance* replaces duplicate detection. Node $s$ dominates $t$ if they have the same centre and

$ g_s + sum_"leaves" max_(a "in" t) (p_s (a) - p_t (a)) <= g_t , $

that is, if $s$ has every board of $t$ at no higher cost. Finishing has a price too, since the leaves
must clear the way out, so A\* stops when its lowest $f$ reaches the cheapest finish found.

Four smaller enhancements work on the same states.

/ Orientation: The centre's arrangements multiply and the leaves' do not. The board is transposed if the
  product of the rows' arrangement counts is over three times the columns'.
/ Symmetry: The mounds are kept in order, so swapping them makes no new centre.
/ Merging: Two nodes that differ in one leaf make one node, with the lower of the two prices for each
  arrangement. It is exact, and one expansion does the work of two.
/ Covering: Several nodes may dominate a new one together where none does alone. A rival that fails only
  for some arrangements of one leaf accounts for all boards with that leaf's other arrangements. What is
  left is again a product, which the next rival may finish off. This is unit propagation; adding the
  case splits that make it complete saved almost nothing more.

*Sleep* cuts the successors, where the others cut the nodes. A centre move _frees_ the cells that it leaves, and
those that the leaves' pieces can then leave in their turn. If another piece moves next and enters no freed cell, it could as
well have gone first, since the leaves' moves in between can all go before both or after both. Of two such orders
A\* makes only the one that ends nearer the top left. Move pruning and duplicate pruning can together lose
states, but not here: a skipped move hands its board on to a move that is strictly nearer the top left, so the
chain ends at one that is made. A node of the cards has #successors(results.sets.cards.default) successors
with sleep, and #successors(results.sets.cards.variants.at("without sleep")) without.

= The heuristic <heuristic>

Counting blockers does not carry over to a node that holds hundreds of boards: $h$ must not exceed price
plus true distance for _any_ of them. We need an estimate that is itself a sum over the lanes.

The _abstraction_ keeps only the rover in the centre. Every row and every column is a leaf that must
make way for the rover, but rows and columns pass through each other, and the mounds vanish (@split).
One decoupled search backwards from the gate solves it for all boards at once, typically in about a
hundred nodes. Each of those nodes is a _way out_: a path for the rover, its cost $c$, and for each
arrangement $a$ of each lane the _onward price_ $q(a)$, the moves that this lane needs to let that path
pass. Then

$ h(t) = min_"ways out from the centre of t" (c + sum_"lanes" min_a (p_t (a) + q(a))) . $

#figure(split-picture, kind: image, caption: [
  The abstraction. Along one path of the rover, each lane pays for itself. What is lost is that _b_
  stands in the way of _a_.
]) <split>

*It is admissible.* Take any board of $t$ and a shortest solution of it. Without the mounds' moves that
is a solution in the abstraction, which only forbids less. The backward search is complete, so some way
out has this board at no more than that length. The formula is the least of price plus abstract distance
over all boards of $t$, and it may be taken lane by lane because both terms are sums over the lanes.
Property tests hold it against exact distances, board by board.

Unlike a count of blockers, it sees that a piece must first dodge one way and later the other, and it
weighs a detour of the rover against the pieces that a short cut would disturb. It also proves puzzles
unsolvable: on each _blocked_ board some lane can never clear the gate, so the abstraction has no goal.

= Refining it on the way <refinement>

Any mound or row can be put back into the abstraction's centre, where it meets the columns again. With
all of them it is the real puzzle. Each row multiplies the cost of the backward search by about five,
and the first mound by about thirty. Which one helps varies wildly: on one _vast_ board two rows more than
halve the search, and on most _fiendish_ boards no row saves what it costs.

So the search starts with the rover alone. When its layers (the nodes of one $f$) grow wide, it takes
four of its latest boards and solves each in every abstraction that has one addition. These trials take
tens of nodes, because the present heuristic guides them. A gain of one in $h$ spares the search its last
layer, so the best addition is built once the layers are wide enough to pay for it. The open list is then
sorted anew, and nothing already expanded is lost. Where the abstraction keeps one mound of two, $h$ is
the greater of the two look-ups. The weights in this rule were fitted on the sets of @sets; they affect
the effort, never the answer. Fitting them anew on 326 other generated boards gained under 2%.

= What each enhancement buys

#figure(ablation-table, placement: auto, caption: [
  Each row turns off one thing, with `--without`. Nodes are in thousands, and times in seconds. The
  textbook A\* searches plain boards with the rover's abstraction. A dash was not run.
]) <ablation>

@ablation turns off one enhancement at a time. Decoupling and the heuristic give nearly all of the gain, and partly
stand in for each other: a search on plain boards grows wide sooner, and so earns a finer abstraction. Merging
and covering give a few per cent, which on _vast_ is less than the luck in the choice of abstractions.
Sleep leaves the nodes as they are and saves a third of the time, while refinement saves nodes but, outside _vast_, no
time. Symmetry pays only where solutions are long enough for the mounds to swap: it halves the search of a 335-move board. The
heuristic's worth depends on the shape of the search. On _vast_ the layers grow by a factor at each step, so saving ten of
them saves nearly everything. On _fiendish_ they stay level for thirty moves, and saving ten saves a third
to a half. @each shows the effect on single boards.

#figure(scatter, kind: image, placement: auto, caption: [
  Nodes for each solvable board, on logarithmic scales. The lines mark 10, 100 and 1,000 times fewer
  nodes than breadth-first search.
]) <each>

*IDA\** keeps its table across iterations. What earlier ones stored has the best costs there are, so a
node met by a detour is pruned at once, and each iteration expands a node about once. Without the table
it leaves #results.sets.cards.variants.at("IDA* without transpositions").timeouts of the 50 cards
unsolved after 0.2 s each. When A\* fills its memory, IDA\* takes over, and evicts the nodes with the
highest $f$. Evicting scattered nodes instead turned two cramped searches of a second or two into timeouts.

= Making it fast

*Leaves are automata.* The whole _fiendish_ set puts its lanes in under two thousand states, so each state gets
a number, and each transition is worked out on first use. A step of a piece is then two table look-ups,
and a node fits in 32 bytes. Empty columns are leaves too and know which cells the centre holds, so they
detect collisions, and there is no bitboard that would tie the code to one size of board.

*Nodes have no parents.* Every board reached at cost $c$ has a neighbour reached at $c - 1$. So the plan is
recovered by walking back over plain boards and asking the table. This also restores the leaves' moves and
the mounds' names, and lets merged nodes have two origins.

*Vectors.* A lane's prices fit one 16-byte register, and a dominance test folds seven of them together
without a branch. The ways out from one centre lie side by side, so one instruction serves sixteen. Only
the arrangements that are not one move from a cheaper one need looking at. AVX2 is chosen at run time.

*Memory.* Nodes of one $f$ are expanded sixteen at a time, in the order of their centres, and their successors'
hash chains are prefetched together. Those look-ups are still the largest cost, ahead of the heuristic and of
making the moves.

= What failed

#block(sticky: true)[These were measured in a prototype or on the way, some only on a few of the hardest boards.]

#figure(
  table(
    columns: (1fr, 1.15fr),
    align: left,
    ..ruled([Idea], [Outcome]),
    [All three squares in the abstraction from the start], [On the cards, 160,000 nodes saved for 360,000 spent],
    [Refining in a fixed order], [On _vast_, 35 to 80% more nodes than with trials],
    [Striking from the abstraction what fits no legal board], [Up to three more in $h$, mostly eaten by a dearer backward search],
    [Postponing a centre move until it frees a cell that something wants], [Only 6% fewer nodes on the cards],
    [Growing a node by a rival that is as good in all leaves but one], [More nodes: old boards are expanded again],
    [Leaving a row undecided while no column contests it], [Only 1.2 to 3 times fewer centres at best; not built],
    [Judging a node by only the boards that no expanded node has], [2 to 3% fewer nodes, for 30 to 50% more time],
    [Lowest $g$ first within a layer], [1% fewer nodes; 5 to 37% more if the last layer goes that way too],
    [Trying pairs of additions to the abstraction], [A third of the nodes on a rare board, and more nodes in all],
    [Huge pages for the node table], [No gain above the noise],
    table.hline(),
  ),
  caption: [Ideas that were tried and dropped.],
)

= What is interesting, and what went wrong

One piece of code is the solver, the heuristic and the judge of heuristics: the three differ only in which
pieces are in the centre and where the search starts. Because the refinement is chosen by trial, it needs
no knowledge of Safari. On the University of Amsterdam's 12×12 Rush Hour board it picks four of the
lanes, and proves an optimum of #results.amsterdam.at("12x12_7").length moves in
#grouped(all-nodes(results.amsterdam.at("12x12_7"))) nodes. The best solution that we found published has 27.

Habits from plain search are the main danger. Undoing the last move is not futile here, since the leaves
move in between; it may be skipped only if none of them has used the room. An unreachable arrangement must outweigh any difference
in $g$, which on a 335-move board rules out a small stand-in for infinity. The worst fault that we met was
in the vector code: it returned the seven lanes' results in a shuffled order, which a sum hides but
covering does not. Every Safari set still passed, and seven of 18,068 classic boards did not. Dominance,
merging, covering and sleep are tested against a comparison board by board.

= What could be improved

We aimed at 100,000 nodes on the cards and 650,000 on _fiendish_, and are far from both. On those boards
the difficulty is the crowding itself: the solutions take about 45 moves, of which an abstraction
that we can afford sees about ten. Even with all three squares the mean $h$ was
about 9 to 12 on seven of the eight. A\* also dwells exactly where an abstraction is weakest, so one that
adds twelve at the start may add little on average. More would have to come from a smaller state space: making
a mound a leaf while nothing contests it, or sharing nodes that differ only in which square is the rover.

Knowing each board's best affordable abstraction in advance would save 2% of the nodes on _fiendish_, 17% on the cards and
26% on a sample of other hard boards; what the trials lack is a good guess at an abstraction's cost.
The backward search maps the whole abstraction, though the search visits a part; building it on demand
would make finer ones affordable. And beyond its memory the solver slows sharply. Moves can be undone, so
A\* could instead forget its old layers, and recover the plan by searching again.

#context assert(counter(page).final().first() <= 5, message: "the report may have five pages at most")
