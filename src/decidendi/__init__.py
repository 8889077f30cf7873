"""Read a whole court case, predict its outcome and cite the passages behind the prediction."""
