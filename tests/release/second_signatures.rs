//! The signatures, fields, variants and traits that the second release added. It is the compiler that checks these.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use safari_rush::making::{Analysis, BoardKind, Distances, Generated, Pack, Request, SolutionCount};
use safari_rush::pictures::{Answer, Card, Picture, Pixels, PrintOptions};
use safari_rush::*;

type Bytes = &'static [u8];
type Encoded = Result<Vec<u8>, pictures::Error>;

const fn value<T: Clone + Debug + Send + Sync + 'static>() {}
const fn comparable<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
const fn key<T: Clone + Debug + Eq + Hash + Send + Sync + 'static>() {}
const fn copied<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
const fn ordered<T: Ord + Hash>() {}
const fn with_default<T: Default + Debug + Send>() {}
const fn shown<T: Display>() {}
const fn parsed<T: FromStr>() {}
const fn error<T: std::error::Error + Send + Sync + 'static>() {}

/// Checks the types of a struct's public fields.
macro_rules! fields {
    ($owner:ty { $($field:ident: $kind:ty),* }) => {
        $(let _: fn($owner) -> $kind = |owner| owner.$field;)*
    };
}

// Boards.
const _: () = {
    let _ =
        (key::<Puzzle>, key::<Board>, key::<Layout>, key::<Piece>, key::<Goal>, key::<Metric>, key::<Move>);
    let _ = (copied::<Cell>, copied::<Direction>, copied::<Shape>, copied::<Goal>, copied::<Metric>);
    let _ = (copied::<Move>, ordered::<Cell>, ordered::<Direction>, ordered::<Shape>, shown::<Board>);
    let _ = (comparable::<LayoutError>, comparable::<IllegalMove>, comparable::<ReplayError>);
    let _ = (error::<LayoutError>, error::<IllegalMove>, error::<ReplayError>);
    let _ = (with_default::<Cell>, with_default::<Metric>);

    fields!(Cell { row: u8, col: u8 });
    fields!(Piece { name: String, shape: Shape, at: Cell });
    fields!(Move { piece: usize, direction: Direction, distance: u8 });
    fields!(Layout { height: u8, width: u8, pieces: Vec<Piece>, walls: Vec<Cell>, goal: Goal, metric: Metric });
    let _: u8 = MAX_SIDE;
    let _: [Direction; 4] = Direction::ALL;
    let _ = (Goal::Exit { piece: 0, row: 2 }, [Shape::Flat(2), Shape::Upright(2), Shape::Square]);
    let _ = || {
        use LayoutError::*;
        let named: [fn(String) -> LayoutError; 5] =
            [TooShort, OffBoard, NameUsedTwice, GoalShape, TargetOffLane];
        (named, Size, NoGoalPiece, WallOffBoard(Cell::new(0, 0)), Overlap(String::new(), Cell::new(0, 0)))
    };
    let _ = || {
        use IllegalMove::*;
        [NoSuchPiece, NoDistance, Sideways, OffBoard, HitsWall(Cell::new(0, 0)), HitsPiece(String::new())]
    };

    let _: fn(Cell, Direction) -> Option<Cell> = Cell::neighbour;
    let _: fn(Direction) -> (i8, i8) = Direction::offset;
    let _: fn(Direction) -> Direction = Direction::opposite;
    let _: fn(Direction) -> char = Direction::letter;
    let _: [fn(Shape) -> u8; 2] = [Shape::height, Shape::width];
    let _: fn(Shape) -> &'static [Direction] = Shape::directions;
    let _: fn(&Piece) -> Vec<Cell> = |piece| piece.cells().chain(piece.shape.cells(piece.at)).collect();
    let _: fn(&Piece, Cell) -> bool = Piece::covers;
    let _: fn(Goal) -> usize = Goal::piece;
    let _: fn(usize, Cell, Cell) -> Option<Move> = Move::between;
    let _: fn(Move) -> Move = Move::reversed;
    let _: fn(Vec<Piece>, usize) -> Layout = Layout::safari;

    let _: [fn(Layout) -> Result<Board, LayoutError>; 2] = [Board::new, Board::in_play];
    let _: fn(Board, Metric) -> Board = Board::with_metric;
    let _: fn(&Board) -> Layout = Board::to_layout;
    let _: [fn(&Board) -> u8; 2] = [Board::height, Board::width];
    let _: fn(&Board) -> &[Piece] = Board::pieces;
    let _: fn(&Board) -> &[Cell] = Board::walls;
    let _: fn(&Board) -> Goal = Board::goal;
    let _: fn(&Board) -> Metric = Board::metric;
    let _: fn(&Board, &str) -> Option<usize> = Board::piece_named;
    let _: fn(&Board, Cell) -> Option<usize> = Board::piece_at;
    let _: fn(&Board) -> bool = Board::is_solved;
    let _: fn(&Board) -> Cell = Board::target;
    let _: fn(&Board, u8) -> bool = Board::is_gate_row;
    let _: fn(&mut Board, Move) -> Result<(), IllegalMove> = Board::play;
    let _: fn(&Board) -> Vec<Move> = Board::legal_moves;
    let _: fn(&Board, &[Move]) -> Result<usize, ReplayError> = Board::replay;
    let _: fn(&Board, Move) -> String = Board::write_move;
    let _: fn(&Board, &[Move]) -> usize = Board::length_of;
    let _: fn(&Board) -> Option<String> = why_unsolvable;

    let _: fn(&Puzzle) -> &Board = Puzzle::board;
    let _: fn(Puzzle) -> Board = Puzzle::into_board;
    let _: fn(&Puzzle) -> &[Piece] = Puzzle::pieces;
    let _: fn(&Puzzle) -> Vec<Move> = Puzzle::legal_moves;
    let _: fn(&Puzzle, Move) -> Result<Puzzle, IllegalMove> = Puzzle::play;
};

// Reading.
const _: () = {
    let _ = (key::<Format>, key::<ErrorKind>, key::<NoticeKind>, copied::<Format>, copied::<ErrorKind>);
    let _ = (copied::<NoticeKind>, copied::<Notation>, copied::<Size>, comparable::<ReadOptions>);
    let _ = (comparable::<Problem>, comparable::<Fault>, comparable::<Notice>, comparable::<Target>);
    let _ = (comparable::<Written>, value::<Pddl>, with_default::<Notation>, error::<Fault>);
    let _ =
        (shown::<Format>, shown::<Size>, shown::<Notice>, parsed::<Format>, parsed::<Size>, parsed::<Target>);

    fields!(ReadOptions { format: Option<Format>, headerless_format: Option<Format>, goal: Option<Target> });
    fields!(ReadOptions { metric: Option<Metric>, size: Option<Size>, file_name: Option<String> });
    fields!(ReadOptions { problems_before: usize });
    fields!(Target { name: String, position: Option<u8> });
    fields!(Problem { id: String, format: Format, line: usize, puzzle: Result<Board, Fault> });
    fields!(Fault { line: usize, column: usize, kind: ErrorKind, cause: String, text: String });
    fields!(Notice { line: usize, kind: NoticeKind, message: String });
    fields!(Written { text: String, caveats: Vec<String>, options: ReadOptions });
    let _ = {
        use ErrorKind::*;
        let unclear = [UnclearGoal, UnclearSize, UnclearFormat, UnknownFormat, Unreadable, PuzzleCount];
        (unclear, [Syntax, IllegalBoard, TooLarge, Inexpressible, IllegalMove, Unfinished])
    };
    let _ =
        [NoticeKind::Skipped, NoticeKind::GuessedGoal, NoticeKind::GuessedSize, NoticeKind::GuessedFormat];
    let _ = [Notation::Safari, Notation::Fogleman, Notation::Amsterdam, Notation::Unblock];
    let _ = [Format::Safari, Format::Unblock, Format::Fogleman, Format::Grid, Format::Amsterdam];
    // `Item` is exhaustive, so a further variant would break a user's match.
    let _ = |item| match item {
        Item::Problem(Problem { .. }) | Item::Notice(Notice { .. }) | Item::Unreadable(Fault { .. }) => (),
    };

    let _: &[Format] = Format::ALL;
    let _: fn(Format) -> (&'static str, &'static str) = |format| (format.name(), format.separator());
    let _: fn(Format) -> (Metric, Notation) = |format| (format.metric(), format.notation());
    let _: fn(Format, &str, &Board) -> Option<Written> = |format, id, board| format.write(id, board).ok();
    let _: fn(Notation, &Board) -> bool = Notation::suits;
    let _: fn(Notation, &Board, &[Move]) -> String = Notation::write;
    let _: fn(Notation, &mut String, &Board, &[Move]) = Notation::append;
    let _: fn(Notation, &mut String, &Board, Move, usize) = Notation::append_one;
    let _: fn(&Target, &[Piece]) -> Option<usize> = Target::find;
    let _: fn(Fault, ErrorKind) -> Fault = Fault::with_kind;
    let _: fn(&Fault, &str) -> String = Fault::explain;
    let _: fn(&Notice, &str) -> String = Notice::explain;
    let _: fn(Fault) -> Error = Error::from;
    let _: fn(&Error) -> &str = Error::cause;
    let _: [fn(Bytes) -> Source<Bytes>; 2] = [Source::live, Source::stored];
    let _: fn(Source<Bytes>, ReadOptions) -> Reader<Bytes> = Reader::new;
    let _: fn(Problem) -> Result<Puzzle, Error> = Puzzle::try_from;
    let _: fn(Puzzle, Format) -> Puzzle = Puzzle::with_format;
};

// Solving.
const _: () = {
    let _ = (key::<Algorithm>, key::<Limit>, copied::<Algorithm>, copied::<Limit>, copied::<Enhancement>);
    let _ =
        (copied::<Hint>, comparable::<Limits>, comparable::<Options>, value::<Report>, value::<Statistics>);
    let _ =
        (with_default::<Algorithm>, with_default::<Statistics>, with_default::<Solver>, value::<Progress>);
    let _: fn(&Report, &Report) -> bool = Report::eq;
    let _: fn(&Progress<'static>) -> Progress<'static> = |progress| *progress;

    fields!(Report { outcome: Outcome, engine: Algorithm, statistics: Statistics });
    fields!(Statistics { nodes: u64, generated: u64, heuristic_nodes: u64, decisions: u64, conflicts: u64 });
    fields!(Statistics { time: Duration, avg_h: f64, cutoff_min: u32, cutoff_avg: f64, cutoff_max: u32 });
    fields!(Progress<'static> { nodes: u64, time: Duration, lower_bound: usize, best: Option<&'static Solution> });
    fields!(Hint { next: Move, remaining: usize, is_optimal: bool });
    let _ = [Limit::Time, Limit::Memory, Limit::Depth, Limit::Nodes, Limit::Cancelled];

    let _: fn(Limit) -> &'static str = Limit::name;
    let _: fn(Enhancement) -> [&'static str; 2] = |enhancement| [enhancement.name(), enhancement.summary()];
    let _: fn(Options, Enhancement) -> Options = Options::without;
    let _: fn(&Outcome) -> &'static str = Outcome::name;
    let _: [fn(&Outcome) -> Option<&Solution>; 2] = [Outcome::optimum, Outcome::best];
    let _: fn(&Outcome) -> Option<usize> = Outcome::lower_bound;
    let _: fn(&Solution) -> &[Move] = Solution::plan;
};

// Grading.
const _: () = {
    let _ = (comparable::<Verdict>, comparable::<Claim>, comparable::<BadMove>, value::<Grader>);
    let _ = (shown::<Verdict>, error::<BadMove>);

    fields!(BadMove { number: usize, text: String, cause: String });
    let _: fn(BadMove) -> Claim = Claim::Unreadable;
    let _: fn(BadMove) -> Verdict = Verdict::Illegal;
    let _ = || [Verdict::Unsolvable, Verdict::Missing, Verdict::Invalid, Verdict::Unmatched];
    let _: fn(Verdict) -> Option<usize> = |verdict| match verdict {
        Verdict::Optimal { length, .. } | Verdict::Unfinished { length, .. } => Some(length),
        Verdict::Unproven { length, lower_bound, .. } => length.max(Some(lower_bound)),
        Verdict::Suboptimal { length, lower_bound, upper_bound, .. } => {
            Some(length + lower_bound + upper_bound)
        }
        Verdict::Solvable { lower_bound, upper_bound, .. } => Some(lower_bound + upper_bound),
        _ => None,
    };

    let _: fn(&Verdict) -> &'static str = Verdict::name;
    let _: fn(&Verdict) -> Option<usize> = Verdict::lower_bound;
    let _: fn(&Verdict) -> Option<usize> = Verdict::upper_bound;
    let _: fn(&Verdict) -> Option<&BadMove> = Verdict::bad_move;
    let _: fn(&Verdict, &str) -> String = Verdict::to_json;
    let _: fn(&Puzzle, &str, Limits) -> Verdict = Puzzle::grade;
    let _: fn(&mut Grader, &Claim, &mut Solver) -> Verdict = Grader::grade;
    let _: fn(&Board, &str) -> Result<Move, BadMove> = parse_move;
    let _: fn(&mut Board, &str) -> Result<Vec<Move>, BadMove> = play_moves;
};

// Making.
const _: () = {
    let _ = (comparable::<Analysis>, comparable::<BoardKind>, comparable::<Generated>, comparable::<Pack>);
    let _ =
        (comparable::<Request>, comparable::<making::Error>, error::<making::Error>, key::<SolutionCount>);
    let _ = (with_default::<Analysis>, ordered::<SolutionCount>, shown::<SolutionCount>);

    fields!(Analysis { reachable: u64, length: Option<u32>, solutions: Option<SolutionCount> });
    fields!(Analysis { histogram: Vec<(u32, u64)>, hardest: Option<Board> });
    fields!(Analysis { removable: Vec<usize>, undecided: Vec<usize> });
    fields!(Generated { id: String, board: Board, length: u32 });
    fields!(Pack { puzzles: Vec<Generated>, longest_seen: u32 });
    let _ = [making::Error::TooLarge, making::Error::RoverInGate, making::Error::InvalidRequest("")];

    let _: fn(RangeInclusive<u32>) -> Request = Request::new;
    let _: fn(Request, RangeInclusive<u64>) -> Request = Request::items;
    let _: [fn(Request, usize) -> Request; 3] = [Request::count, Request::jobs, Request::memory];
    let _: fn(Request, bool) -> Request = Request::minimal;
    let _: fn(Request, Duration) -> Request = Request::time;
    let _: fn() -> BoardKind = BoardKind::safari;
    let _: fn(BoardKind, usize) -> BoardKind = BoardKind::most_pieces;
    let _ = |mut boards: Distances| -> Option<(Board, Option<u32>)> { boards.next() };
    let _: fn(&mut Distances) -> Option<Vec<Cell>> = |boards| Some(boards.next_positions()?.0.to_vec());
    let _: fn(u32) -> &'static str = making::grade;
};

// Pictures.
const _: () = {
    let _ = (comparable::<Answer>, value::<Card>, value::<Picture>, value::<Pixels>, copied::<PrintOptions>);
    let _ = error::<pictures::Error>;

    fields!(Pixels { width: u32, height: u32, rgb: Vec<u8> });
    fields!(PrintOptions { crop_marks: bool, backs: bool });
    let _: [fn(Vec<Move>) -> Answer; 2] = [Answer::Shortest, Answer::Unproven];
    let _ = || [Answer::Unsolvable, Answer::Unknown];
    let _ = || [pictures::Error::Size { width: 0, height: 0 }, pictures::Error::Encoding(String::new())];
    let _: &[u8] = pictures::WEB_FONT;

    let _: fn(&Board) -> Picture = pictures::board;
    let _: fn(&Card) -> Picture = pictures::steps;
    let _: fn(&[Card]) -> Picture = pictures::cards;
    let _: fn(&Board, usize) -> &'static str = pictures::piece_kind;
    let _: fn(&Board) -> Cell = pictures::target;
    let _: fn(&Board, &[Move]) -> String = pictures::storyboard;
    let _: fn(&Card, Option<u32>) -> Encoded = pictures::animation;
    let _: fn(&[Card], PrintOptions) -> Encoded = pictures::print_cards;
    let _: fn(&[Card]) -> Encoded = pictures::print_steps;
    let _: [fn(&Picture, Option<u32>) -> String; 2] = [Picture::to_svg, Picture::to_inline_svg];
    let _: fn(&Picture, Option<u32>) -> Encoded = Picture::to_png;
};
