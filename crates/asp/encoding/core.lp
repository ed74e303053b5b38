% Unblock: a shortest plan of one-cell moves. This part is a whole solver by itself.
%
% Input    size(N)                              the board has N rows and N columns
%          block(B,Axis,Lane,Length,Start)      B lies in a row (h) or stands in a column (v)
%          goal(B,P)                            B must get to position P
% Output   move(B,D,T)                          at instant T, B goes one cell: D = 1 is right or down
%
% A position is the place of a block's first cell along its lane. Everything counts from 0.
%
% clingo grounds `base` and check(0), and then adds step(t) and check(t) for t = 1, 2, ... until
% there is an answer. Every shorter horizon has failed by then, so that answer is a shortest plan.

#include <incmode>.

#program base.

direction(-1;1).
block(B) :- block(B,_,_,_,_).
position(B,0..N-K) :- block(B,_,_,K,_), size(N).

% on(B,P,C): at position P, block B is on the cell C = (Row,Column).
on(B,P,(L,P..P+K-1)) :- block(B,h,L,K,_), position(B,P).
on(B,P,(P..P+K-1,L)) :- block(B,v,L,K,_), position(B,P).

% span(B,C,First,Last): B is on C at the positions First to Last, and at no others.
span(B,C,First,Last) :- on(B,First,C), not on(B,First-1,C), on(B,Last,C), not on(B,Last+1,C).

% atleast(B,P,T): after instant T, the position of B is P or more.
%
%     . . b b . .      atleast(b,P,T) holds for P = 0, 1, 2, and not for P = 3, 4
%
% One atom thus speaks of a whole range of positions, and so does whatever clingo learns about it.
atleast(B,0..P,0) :- block(B,_,_,_,P).

#program step(t).

% Guess a move, and the board after it.
{ move(B,D,t) : block(B), direction(D) } 1.
{ atleast(B,P,t) } :- position(B,P), P > 0.
atleast(B,0,t) :- block(B).

% A move takes its block further that way. Beyond the wall there is no position to take.
:- move(B, 1,t), atleast(B,P,t-1), not atleast(B,P+1,t).
:- move(B,-1,t), atleast(B,P,t), not atleast(B,P+1,t-1).

% No block goes more than one cell.
:- atleast(B,P+1,t), position(B,P), not atleast(B,P,t-1).
:- atleast(B,P+1,t-1), position(B,P), not atleast(B,P,t).

% Inertia: no block goes anywhere without a move.
:- atleast(B,P,t), not atleast(B,P,t-1), not move(B, 1,t).
:- atleast(B,P,t-1), not atleast(B,P,t), not move(B,-1,t).

% A block enters only a cell that was free.
:- covers(A,C,t-1), covers(B,C,t), A != B.

#program check(t).

% What holds of the board after instant t. These rules stand here so that they apply to t = 0 too.
covers(B,C,t) :- span(B,C,First,Last), atleast(B,First,t), not atleast(B,Last+1,t).
solved(t) :- goal(B,P), atleast(B,P,t), not atleast(B,P+1,t).

% query(t) holds only while t is the horizon.
:- query(t), not solved(t).

#defined move/3.
#show move/3.
