//! Shorter plans without a proof: breadth first, but keeping only the most promising sets.

use std::mem;

use fastrand::Rng;

use super::lanes::{Lane, Lanes, Step};
use super::pairs::Pairs;
use super::states::{Paths, States};
use super::tracker::{Stop, Tracker};

/// The most that one beam spends, which bounds its memory.
pub(super) const MOST_UNITS: u64 = 1 << 31;
const UNITS_PER_STEP: u64 = 90;
const UNITS_PER_BALL: u64 = 4;
const UNITS_PER_PAIR: u64 = 3;
/// The pairs among so many of the farthest balls count towards a score.
const PAIRED: usize = 12;

/// The powers of its balls' distances whose sums score a set.
///
/// With many exits the task is to drain many balls, and low powers win. With one it is to bring the
/// farthest along, and high powers do. So each score picks an equal share of the sets that are kept.
const POWERS: [u32; 4] = [2, 1, 8, 2];
/// This score also sums over pairs of balls.
const WITH_PAIRS: usize = 2;
/// Where there is room for a table of [`endings`], those take the place of this score.
const BY_ENDING: usize = 3;
/// A set is judged by an ending that is so many tilts shorter than those that it has left.
const ENDING_SLACK: u32 = 6;

type Scores = [f32; POWERS.len()];

/// Offers a plan within the ceiling, if a beam as wide as the allowance pays for finds one.
pub(super) fn search(
    lanes: &Lanes,
    pairs: &Pairs,
    starts: &[u32],
    tracker: &mut Tracker,
) -> Result<(), Stop> {
    tracker.spend(8 * (lanes.len() + starts.len()) as u64)?;
    let units = tracker.allowance.min(MOST_UNITS);
    let for_later_beams = tracker.allowance - units;
    // The allowance is also the seed, so that each beam goes another way.
    let mut judge = Judge::new(lanes, pairs, units, tracker.allowance)?;
    let (mut parents, mut children) = (States::default(), States::default());
    (0..2).try_for_each(|axis| parents.push(&lanes.holding(axis, starts), None))?;
    let (mut kept, mut scores) = (vec![0, 1], Vec::new());
    let (mut paths, mut after) = (Paths::default(), Vec::new());
    let likely_tilts = tracker.ceiling().min(tracker.lower_bound.saturating_mul(4));

    let endings = endings(lanes, units, tracker)?;

    for tilts in 1..=tracker.ceiling() {
        let (tilts_left, allowance) = (tracker.ceiling() - tilts, tracker.allowance);
        let ending = tilts_left.saturating_sub(ENDING_SLACK) as usize;
        for ((_, weights), &left) in judge
            .weights
            .iter_mut()
            .zip(endings.iter().skip(ending * lanes.len()))
        {
            weights[BY_ENDING] = left;
        }
        for (balls, origin) in kept.iter().map(|&at| parents.get(at)) {
            let parent = paths.record(origin)?;
            for step in lanes.useful_steps(balls) {
                let origin = Some((lanes.tilt(balls[0], step), parent));
                tracker.spend(UNITS_PER_STEP + UNITS_PER_BALL * balls.len() as u64)?;
                judge.image(step, balls, &mut after);
                if after.is_empty() {
                    tracker.offer(paths.tilts_to(origin));
                    return Ok(());
                }
                if let Some(score) = judge.score(&mut after, tilts_left, tracker)? {
                    scores.try_reserve(1)?;
                    scores.push(score);
                    children.push(&after, origin)?;
                }
            }
        }

        // The width follows from the work allowed, so it grows as the sets shrink. The early depths
        // get more than their share of that, since their sets are the largest.
        let cost = allowance - tracker.allowance;
        let units_left = tracker.allowance.saturating_sub(for_later_beams);
        let depths_left = likely_tilts.saturating_sub(tilts).max(4 + likely_tilts / 8);
        let width = 3 * units_left / 2 / u64::from(depths_left) * kept.len() as u64 / cost;
        kept = best(&scores, width.max(1) as usize)?;
        if kept.is_empty() {
            break;
        }
        mem::swap(&mut parents, &mut children);
        children.clear();
        scores.clear();
    }
    Ok(())
}

/// By count and lane: the square of the distance at which so many of the last tilts of the best plan
/// leave a ball. A set for which they are all small is close to a short cut into that plan.
///
/// A row is for one axis, that of its first tilt. For the other, it repeats the row before. The
/// table is empty if it would take much of the `units`.
fn endings(lanes: &Lanes, units: u64, tracker: &mut Tracker) -> Result<Vec<f32>, Stop> {
    let (mut table, all) = (Vec::new(), 0..lanes.len() as Lane);
    let fits = |plan: &Vec<_>| (plan.len() * lanes.len()) as u64 <= (units / 32).min(1 << 24);
    let Some(plan) = tracker.best.clone().filter(fits) else {
        return Ok(table);
    };
    table.try_reserve((plan.len() + 1) * lanes.len())?;
    table.extend(
        all.clone()
            .map(|lane| raised(lanes.distance(lane) as f32, 2)),
    );
    for (at, &tilt) in plan.iter().enumerate().rev() {
        tracker.spend(4 * lanes.len() as u64)?;
        let step = Step::of(tilt, *plan.get(at + 1).unwrap_or(&tilt));
        let row_before = table.len() - lanes.len();
        for lane in all.clone() {
            let moves = lanes.tilt(lane, step) == tilt;
            let after = if moves { lanes.next(lane, step) } else { lane };
            table.push(table[row_before + after as usize]);
        }
    }
    Ok(table)
}

/// The places of the `width` best scores, in rising order.
fn best(scores: &[Scores], width: usize) -> Result<Vec<usize>, Stop> {
    let mut ranked = Vec::new();
    ranked.try_reserve(scores.len())?;
    ranked.extend((0..scores.len()).map(|at| (0, at as u32)));
    let mut taken = 0;
    for (kind, _) in POWERS.iter().enumerate() {
        let (rest, share) = (
            &mut ranked[taken..],
            (width - taken).div_ceil(POWERS.len() - kind),
        );
        if share < rest.len() {
            // The bits of positive floats sort as the floats do.
            rest.iter_mut()
                .for_each(|(key, at)| *key = scores[*at as usize][kind].to_bits());
            rest.select_nth_unstable(share);
        }
        taken += share.min(rest.len());
    }
    let mut places = Vec::new();
    places.try_reserve(taken)?;
    places.extend(ranked[..taken].iter().map(|&(_, at)| at as usize));
    places.sort_unstable();
    Ok(places)
}

/// Moves and scores sets. They are left unsorted, since they may have thousands of balls.
struct Judge<'a> {
    lanes: &'a Lanes,
    pairs: &'a Pairs<'a>,
    /// By lane: what a ball there adds to a set's fingerprint and to its scores.
    weights: Vec<(u64, Scores)>,
    /// The fingerprints of sets met lately.
    met: Vec<u64>,
    images: u32,
    /// By lane: the count of `images` when a ball last came to rest there.
    taken_at: Vec<u32>,
}

impl<'a> Judge<'a> {
    fn new(lanes: &'a Lanes, pairs: &'a Pairs, units: u64, seed: u64) -> Result<Self, Stop> {
        let mut rng = Rng::with_seed(seed);
        let weigh = |lane| {
            // A little noise breaks ties differently in each beam.
            let tilts = lanes.distance(lane) as f32 + rng.f32() / 2.0;
            (rng.u64(..), POWERS.map(|power| raised(tilts, power)))
        };
        let (mut met, slots) = (Vec::new(), (units as usize >> 12).next_power_of_two());
        met.try_reserve(slots)?;
        met.resize(slots, 0);
        Ok(Self {
            lanes,
            pairs,
            weights: (0..lanes.len() as Lane).map(weigh).collect(),
            met,
            images: 0,
            taken_at: vec![0; lanes.len()],
        })
    }

    /// As [`Lanes::image`], but in any order.
    fn image(&mut self, step: Step, balls: &[Lane], after: &mut Vec<Lane>) {
        self.images += 1;
        after.resize(balls.len(), 0);
        let mut count = 0;
        for lane in balls.iter().map(|&ball| self.lanes.next(ball, step)) {
            let is_free =
                mem::replace(&mut self.taken_at[lane as usize], self.images) != self.images;
            after[count] = lane;
            count += usize::from(is_free & !self.lanes.is_out(lane));
        }
        after.truncate(count);
    }

    /// The scores of a set, unless it was met before or cannot leave in the `tilts_left`.
    fn score(
        &mut self,
        balls: &mut [Lane],
        tilts_left: u32,
        tracker: &mut Tracker,
    ) -> Result<Option<Scores>, Stop> {
        let (mut fingerprint, mut scores) = (0, Scores::default());
        for (bits, weights) in balls.iter().map(|&ball| self.weights[ball as usize]) {
            fingerprint ^= bits;
            scores = std::array::from_fn(|kind| scores[kind] + weights[kind]);
        }
        let slot = fingerprint as usize & (self.met.len() - 1);
        if mem::replace(&mut self.met[slot], fingerprint) == fingerprint {
            return Ok(None);
        }

        let farthest = farthest_first(balls);
        let mut needed = self.lanes.distance(farthest[0]);
        let paired = self.pairs.visit(farthest, |_, together| {
            needed = needed.max(together);
            scores[WITH_PAIRS] += raised(together as f32, POWERS[WITH_PAIRS]);
        });
        tracker.spend(UNITS_PER_PAIR * paired + 2 * balls.len() as u64)?;
        Ok((needed <= tilts_left).then_some(scores))
    }
}

/// Moves the [`PAIRED`] farthest balls to the front, in order, and gives them.
fn farthest_first(balls: &mut [Lane]) -> &[Lane] {
    let count = PAIRED.min(balls.len());
    balls[..count].sort_unstable();
    for at in count..balls.len() {
        if balls[at] < balls[count - 1] {
            balls.swap(at, count - 1);
            let place = balls[..count - 1].partition_point(|&ball| ball < balls[count - 1]);
            balls[place..count].rotate_right(1);
        }
    }
    &balls[..count]
}

/// A distance, scaled to stay within a float, to a power of two. Unlike `powi`, a product is rounded
/// alike on every platform.
fn raised(tilts: f32, power: u32) -> f32 {
    (0..power.ilog2()).fold(tilts / 256.0, |product, _| product * product)
}
