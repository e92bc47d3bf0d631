"""The sound of time running out, made from sine waves so that no recording need be shipped."""

import io
import wave

import numpy as np

_RATE = 22_050
_SECONDS = 2.2
_NOTES = ((0.0, 784.0), (0.22, 659.3), (0.44, 523.3), (0.44, 261.6))
"""When each is struck, and its pitch in hertz: a falling chime."""
_OVERTONES = ((1, 1.0), (2, 0.45), (3, 0.2), (4.2, 0.1))


def gong() -> bytes:
    """A WAV file."""
    time = np.arange(int(_RATE * _SECONDS)) / _RATE
    sound = np.zeros_like(time)
    for struck, pitch in _NOTES:
        since = np.maximum(time - struck, 0)
        for multiple, strength in _OVERTONES:
            swell = np.minimum(since / 0.005, 1) * np.exp(-2.4 * multiple**0.5 * since)
            sound += strength * swell * np.sin(2 * np.pi * pitch * multiple * since)
    sound *= np.minimum((_SECONDS - time) / 0.2, 1)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes((sound * 28_000 / np.abs(sound).max()).astype(np.int16).tobytes())
    return file.getvalue()
