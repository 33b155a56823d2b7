//! Fits a network to examples by gradient descent.

use super::features::Features;
use super::network::Network;

/// A position, and the outputs that the network should give for it.
pub(super) type Example<const OUTPUTS: usize> = (Features, [f32; OUTPUTS]);

/// Adds the gradient of the squared error to `gradients`.
fn backpropagate<const HIDDEN: usize, const OUTPUTS: usize>(
    network: &Network<HIDDEN>,
    (features, targets): &Example<OUTPUTS>,
    gradients: &mut [[f32; HIDDEN]],
) {
    let (hidden, stage) = (network.hidden(features), network.stage_row(features.stage));
    let add = |row: &mut [f32; HIDDEN], values: &[f32; HIDDEN], factor: f32| {
        for (gradient, value) in row.iter_mut().zip(values) {
            *gradient += factor * value;
        }
    };
    let mut hidden_errors = [0.0; HIDDEN];
    for (output, target) in targets.iter().enumerate() {
        let error = network.output(features.stage, &hidden, output) - target;
        add(&mut hidden_errors, &network.rows[stage + 1 + output], error);
        add(&mut gradients[stage + 1 + output], &hidden, error);
        gradients[stage + 1 + OUTPUTS][output] += error;
    }
    let hidden_errors =
        std::array::from_fn(|unit| if hidden[unit] > 0.0 { hidden_errors[unit] } else { 0.0 });
    for (&value, row) in features.values.iter().zip(&mut *gradients) {
        if value != 0.0 {
            add(row, &hidden_errors, value);
        }
    }
    add(&mut gradients[stage], &hidden_errors, 1.0);
}

/// By RMSprop with a little weight decay. `squares` carries its running means.
pub(super) fn fit<const HIDDEN: usize, const OUTPUTS: usize>(
    network: &mut Network<HIDDEN>,
    examples: &[&Example<OUTPUTS>],
    batch_size: usize,
    rate: f32,
    squares: &mut [[f32; HIDDEN]],
) {
    for batch in examples.chunks(batch_size) {
        let mut gradients = vec![[0.0; HIDDEN]; network.rows.len()];
        for example in batch {
            backpropagate(network, example, &mut gradients);
        }
        for ((weight, gradient), square) in network
            .rows
            .as_flattened_mut()
            .iter_mut()
            .zip(gradients.as_flattened())
            .zip(squares.as_flattened_mut())
        {
            *square = 0.995 * *square + 0.005 * (gradient * gradient + 1e-6);
            *weight -= rate * (gradient / square.sqrt() + 0.02 * *weight);
        }
    }
}
