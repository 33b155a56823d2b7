//! A network that learns, with a rate for each weight by temporal coherence (Beal and Smith, 1999).

use std::ops::Range;

use rayon::prelude::*;

use super::Settings;
use super::self_play::{LANES, Lane};
use crate::Result;
use crate::episode::AnySetup;
use plyground_core::learning::{self, Header, Network};

/// The errors that a weight has met in one round count as at most so many of their mean.
const MOST_WEIGHT: f32 = 4.0;

/// What is kept beside a weight.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The sum of its errors so far, and of their sizes. While they agree in sign, it learns at the full rate.
    drift: f32,
    turmoil: f32,
    /// The sum of its errors since the last update, and their count.
    pending: f32,
    count: u32,
}

pub(super) struct Learner {
    pub header: Header,
    pub network: Network,
    records: Vec<Record>,
}

impl Learner {
    pub fn new(game: &str, network: Network) -> Self {
        let header = Header { game: game.to_owned(), games: 0, work: 0 };
        Self { header, records: vec![Record::default(); network.weights.len()], network }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (header, network, sums) = learning::decode(bytes, 2)?;
        let record = |(&drift, &turmoil)| Record { drift, turmoil, ..Record::default() };
        Ok(Self { header, network, records: sums[0].iter().zip(&sums[1]).map(record).collect() })
    }

    /// All that it needs to go on.
    pub fn to_bytes(&self) -> Vec<u8> {
        let sums = [|own: &Record| own.drift, |own: &Record| own.turmoil];
        learning::encode(&self.header, &self.network, &sums.map(|sum| self.records.iter().map(sum).collect()))
    }

    /// Learns from the games with these `numbers`. After each update, `watch` is told the games and the work so far.
    pub fn learn(
        &mut self,
        numbers: Range<u64>,
        setup: &dyn AnySetup,
        settings: &Settings,
        watch: &(dyn Fn(u64, u64) -> Result<()> + Sync),
    ) -> Result<()> {
        let mut lanes = Vec::from_iter((0..LANES).map(|lane| Lane::new(numbers.start + lane..numbers.end)));
        let (mut touched, work) = (vec![Vec::new(); rayon::current_num_threads()], self.header.work);
        // On one of the pool's threads, no round has to wake this one.
        rayon::scope(|_| {
            while self.header.games < numbers.end {
                lanes.par_iter_mut().try_for_each(|lane| lane.play(setup, &self.network, settings))?;
                self.update(&lanes, &mut touched, settings.rate as f32);
                let evaluations: u64 = lanes.iter().map(|lane| lane.evaluations).sum();
                self.header.games = numbers.start + lanes.iter().map(|lane| lane.finished).sum::<u64>();
                self.header.work = work + evaluations * self.network.lookups() as u64;
                watch(self.header.games, self.header.work)?;
            }
            Ok(())
        })
    }

    /// Each weight moves by the sum of its errors over the root of their count. The plain sum would overshoot for one
    /// that most states share, and the mean learns half as fast.
    /// A thread has some of the tuples to itself, and takes the errors in one order.
    fn update(&mut self, lanes: &[Lane], touched: &mut [Vec<u32>], rate: f32) {
        let (shape, lookups) = (&self.network.shape, self.network.lookups());
        let (tuples, step) = (shape.tuples.len().div_ceil(touched.len()), rate / lookups as f32);
        let (size, width) = (tuples * shape.weights_of_a_tuple(), tuples * lookups / shape.tuples.len());
        let shares = self.network.weights.par_chunks_mut(size).zip(self.records.par_chunks_mut(size));
        shares.zip(touched).enumerate().for_each(|(share, ((weights, records), touched))| {
            let own = share * width..lookups.min((share + 1) * width);
            touched.resize(
                touched.len().max(1 + own.len() * lanes.iter().map(|lane| lane.errors.len()).sum::<usize>()),
                0,
            );
            let mut count = 0;
            for lane in lanes {
                for &(start, offset, error) in &lane.errors {
                    let shift = offset.wrapping_sub((share * size) as u32);
                    for place in
                        lane.places[start..][own.clone()].iter().map(|place| place.wrapping_add(shift))
                    {
                        let record = &mut records[place as usize];
                        // A branch here would wait for each cache miss in turn.
                        touched[count] = place;
                        count += usize::from(record.count == 0);
                        (record.pending, record.count) = (record.pending + error, record.count + 1);
                    }
                }
            }
            for &place in &touched[..count] {
                let Record { drift, turmoil, pending, count } = records[place as usize];
                let error = pending / count as f32 * (count as f32).sqrt().min(MOST_WEIGHT);
                weights[place as usize] +=
                    step * error * ((drift.abs() + f32::MIN_POSITIVE) / (turmoil + f32::MIN_POSITIVE));
                records[place as usize] =
                    Record { drift: drift + error, turmoil: turmoil + error.abs(), ..Record::default() };
            }
        });
    }
}
