//! A node as the network reads it: each side's runs of lines, and how each cell lies in them.
//!
//! It holds no size, k or coordinate, so one network serves every board.

use multiversion::multiversion;

use super::auction::runs_of;
use crate::rules::bits::Bits;
use crate::solver::full_width::node::Node;

/// Larger counts are read as these: the lines of a run through a cell, the cells that they need, and those beside.
const THROUGH: usize = 4;
const NEEDS: usize = 6;
const BESIDE: usize = 3;
/// The defender's longer lines force no move for some time, and are left out.
const DEFENDER_NEEDS: u32 = 4;

pub(super) const ROLES: usize = 2 * THROUGH * NEEDS;
/// The unordered pairs of counts from 0 to `BESIDE`.
pub(super) const PLACES: usize = (BESIDE + 1) * (BESIDE + 2) / 2;

/// A cell's part in a run.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub cell: u8,
    /// Whose run it is, how many of its lines hold the cell, and how many cells the shortest of those needs.
    pub role: u8,
    /// How many of its lines lie wholly to either side of the cell.
    pub place: u8,
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    pub cells: u128,
    pub links: Vec<Link>,
    /// Where each run's links end.
    ends: Vec<u16>,
}

impl Graph {
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = &[Link]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.links[std::mem::replace(&mut start, end.into())..end.into()])
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn read<B: Bits>(graph: &mut Graph, node: &Node<B>) {
    graph.cells = u128::narrow(node.empty.widen());
    graph.links.clear();
    graph.ends.clear();
    for (side, (lines, longest)) in [(node.attacker, u32::MAX), (node.defender, DEFENDER_NEEDS)].into_iter().enumerate()
    {
        for run in runs_of(lines.masks, node.empty) {
            let near =
                run.iter().fold(B::NONE, |cells, &line| cells | line.when((line & node.empty).count() <= longest));
            for cell in (near & node.empty).indices() {
                let (mut before, mut through, mut needs) = (0, 0, NEEDS);
                for &line in run {
                    through += usize::from(line.has(cell));
                    before += usize::from(through == 0);
                    needs = needs.min(if line.has(cell) { (line & node.empty).count() as usize } else { NEEDS });
                }
                let beside = [before, run.len() - before - through].map(|lines| lines.min(BESIDE));
                let (fewer, more) = (beside[0].min(beside[1]), beside[0].max(beside[1]));
                let role = (side * THROUGH + through.min(THROUGH) - 1) * NEEDS + needs - 1;
                graph.links.push(Link {
                    cell: cell as u8,
                    role: role as u8,
                    place: (more * (more + 1) / 2 + fewer) as u8,
                });
            }
            graph.ends.extend(near.any().then_some(graph.links.len() as u16));
        }
    }
    crate::work::count(8 * graph.links.len());
}
