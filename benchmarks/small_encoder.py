"""Save the first two layers of the default encoder, for a trial that two cores can finish.

python benchmarks/small_encoder.py FOLDER
"""

import sys

from transformers import AutoModel, AutoTokenizer

from decidendi.training.encoders import DEFAULT_ENCODER

if __name__ == "__main__":
    [folder] = sys.argv[1:]
    AutoModel.from_pretrained(DEFAULT_ENCODER, num_hidden_layers=2).save_pretrained(folder)
    AutoTokenizer.from_pretrained(DEFAULT_ENCODER).save_pretrained(folder)
