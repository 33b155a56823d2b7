//! A directed graph, with its nodes on a circle.

use std::f64::consts::TAU;

use super::canvas::Position;
use super::frame::{Frame, FrameSpec, Panel};
use super::palette::{INK, PAPER};
use super::render::Picture;
use super::text::{BODY, Font, MINOR};
use super::{Heading, palette};

const RADIUS: f64 = 150.0;
const LABEL_WIDTH: f64 = 130.0;
const LABEL_HEIGHT: f64 = 80.0;

/// With more edges, their labels would hide each other.
const MAX_LABELLED: f64 = 8.0;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub name: String,
    /// Under its name.
    pub detail: String,
    /// From 0 to 1, which its area shows.
    pub weight: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Edge {
    pub ends: [usize; 2],
    pub label: String,
    /// From 0 to 1, which its width shows.
    pub weight: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Graph {
    pub heading: Heading,
    /// Clockwise from the top. An edge has the colour of the one that it leads to.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Graph {
    pub fn draw(&self) -> Picture {
        let outward = |node: usize| {
            let (sine, cosine) = libm::sincos(TAU * node as f64 / self.nodes.len() as f64);
            (sine, -cosine)
        };
        let lowest = outward(self.nodes.len() / 2).1;
        let spec = FrameSpec::plain(
            1,
            2.0 * (RADIUS + LABEL_WIDTH + 30.0),
            RADIUS * (1.0 + lowest) + 2.0 * LABEL_HEIGHT,
        );
        let mut frame = Frame::new(&self.heading, spec);
        let area = frame.slots(&[Panel::<()>::default()], 0.0)[0].area;
        let names = Vec::from_iter(self.nodes.iter().map(|node| node.name.clone()));
        let names = BODY.labels(&names, LABEL_WIDTH.min(0.3 * area.width), 2);
        let label_width =
            BODY.widest(names.iter().flatten()).max(MINOR.widest(self.nodes.iter().map(|node| &node.detail)));
        let label_height = BODY.height_of(&names) + MINOR.line_height() + 6.0;
        // The largest disc reaches a fifth beyond the circle.
        let fitting = ((area.width / 2.0 - label_width - 6.0) / 1.2)
            .min((area.height - 2.0 * label_height) / (1.4 + lowest));
        let circle = if frame.is_sized() { fitting } else { RADIUS };
        frame.is_cramped |= circle < 8.0 * self.nodes.len() as f64;
        let (x, y, scale) =
            (area.centre().0, area.centre().1 + circle * (1.0 - lowest) / 2.0, circle / RADIUS);
        let at =
            |node: usize, distance: f64| (x + distance * outward(node).0, y + distance * outward(node).1);
        let (canvas, radius) =
            (&mut frame.canvas, |node: usize| scale * (7.0 + 25.0 * self.nodes[node].weight.sqrt()));
        let mut labels = Vec::new();
        // The heaviest nodes come first, and their edges go on top.
        let mut edges = Vec::from_iter(&self.edges);
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.ends[1]));
        for Edge { ends: [from, to], label, weight } in edges {
            let [start, end] = [*from, *to].map(|node| at(node, circle));
            let length = libm::hypot(end.0 - start.0, end.1 - start.1);
            let aside = if self.edges.iter().any(|other| other.ends == [*to, *from]) { 9.0 } else { 0.0 };
            let (unit_x, unit_y) = ((end.0 - start.0) / length, (end.1 - start.1) / length);
            let along = |distance: f64, aside: f64| -> Position {
                (start.0 + distance * unit_x + aside * unit_y, start.1 + distance * unit_y - aside * unit_x)
            };
            let ends =
                [radius(*from) + 3.0, length - radius(*to) - 5.0].map(|distance| along(distance, aside));
            canvas.arrow(&ends, palette::tint(palette::category(*to), 0.75), 1.0 + 3.0 * weight * scale);
            labels.push((along(0.42 * length, 2.0 * aside), label));
        }
        for (spot, label) in labels.into_iter().filter(|_| self.edges.len() as f64 <= MAX_LABELLED * scale) {
            canvas.disc(spot, MINOR.width(label) / 2.0 + 2.0, PAPER);
            canvas.text(spot, label, Font { colour: INK, ..MINOR.centred() });
        }
        for (node, name) in names.iter().enumerate() {
            canvas.disc(at(node, circle), radius(node), palette::category(node));
            let ((sideways, down), (x, y)) = (outward(node), at(node, circle + radius(node) + 6.0));
            let height = name.len() as f64 * BODY.line_height() + MINOR.line_height();
            let [body, small] = [BODY, MINOR].map(|font| match sideways {
                ..-0.1 => font.right_aligned(),
                0.1.. => font,
                _ => font.centred(),
            });
            let below = canvas.lines((x, y + (down - 1.0) * height / 2.0), name, body);
            canvas.lines((x, below), std::slice::from_ref(&self.nodes[node].detail), small);
        }
        frame.finish()
    }
}
