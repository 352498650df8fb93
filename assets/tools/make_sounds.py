"""Synthesizes everything in assets/sounds: the effects as WAV files and the music as Ogg Opus loops.

Run `python assets/tools/make_sounds.py` after changing a sound. It needs the `video` extra, for PyAV.
"""

from pathlib import Path

import av
import numpy as np
from scipy import signal
from scipy.io import wavfile

FOLDER = Path(__file__).parents[1] / "sounds"
RATE = 48_000
CHANCE = np.random.default_rng(1)


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note):
    return 440 * 2 ** ((note - 69) / 12)


def fade(seconds, attack=0.003, decay=4.0):
    """An envelope that starts and ends at zero, so that nothing clicks."""
    t = times(seconds)
    return np.minimum(t / attack, 1) * np.exp(-decay * t / seconds) * np.minimum((seconds - t) / 0.012, 1)


def tone(start, end, seconds, bright=0.0, **envelope):
    """A glide between two frequencies: a sine, or towards a sawtooth as `bright` nears 1."""
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, len(times(seconds)))) / RATE
    harmonics = range(1, max(2, min(12, int(9000 / max(start, end)))))
    return sum(bright ** (n - 1) * np.sin(n * phase) / n for n in harmonics) * fade(seconds, **envelope)


def note(pitch, seconds, bright=0.5, **envelope):
    return tone(hertz(pitch), hertz(pitch), seconds, bright, **envelope)


def noise(low, high, seconds, **envelope):
    band = signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos")
    hiss = signal.sosfilt(band, CHANCE.normal(size=len(times(seconds))))
    return hiss / np.abs(hiss).max() * fade(seconds, **envelope)


def together(*sounds, apart=0.0):
    starts = [round(index * apart * RATE) for index in range(len(sounds))]
    mixed = np.zeros(max(start + len(sound) for start, sound in zip(starts, sounds, strict=True)))
    for start, sound in zip(starts, sounds, strict=True):
        mixed[start : start + len(sound)] += sound
    return mixed


def tune(pitches, apart, ring, bright=0.5):
    return together(*(note(pitch, ring, bright) for pitch in pitches), apart=apart)


def blast(seconds, depth):
    rumble = noise(40, 9 * depth, seconds, decay=5)
    crack = 0.5 * noise(900, 6000, seconds / 3, decay=7)
    return np.tanh(1.8 * together(rumble, crack, 0.8 * tone(depth, depth / 3.5, seconds * 0.7)))


def effects():
    """Each effect with its peak level. Those heard most often are the quietest."""
    return {
        "move": (0.16, note(81, 0.05, 0.3)),
        "select": (0.3, tune([76, 83], 0.055, 0.14)),
        "back": (0.25, tune([76, 69], 0.055, 0.12)),
        "refuse": (0.3, tune([50, 49], 0.08, 0.1, 0.85)),
        "count": (0.35, note(69, 0.2)),
        "go": (0.4, together(note(81, 0.5), note(88, 0.5))),
        "shot": (0.15, tone(1500, 380, 0.1, 0.55)),
        "carrier_shot": (0.26, tone(330, 90, 0.26, 0.85)),
        "fighter_shot": (0.18, together(tone(900, 520, 0.13, 0.8), tone(930, 500, 0.13, 0.8))),
        "hit": (0.24, together(noise(1200, 5000, 0.06), 0.7 * tone(420, 240, 0.06, 0.6))),
        "energize": (0.38, together(tone(190, 760, 0.3, 0.8, attack=0.02), 0.5 * tone(285, 1140, 0.3, 0.6))),
        "knock": (0.28, together(note(91, 0.16, 0), 0.6 * note(97, 0.1, 0))),
        "explosion": (0.55, blast(0.6, 130)),
        "smash": (0.7, together(blast(0.8, 100), 0.3 * tune([69, 76, 81], 0.05, 0.4))),
        "big_explosion": (0.85, together(blast(0.7, 120), blast(0.8, 95), blast(1.5, 70), apart=0.16)),
        "hurt": (0.6, together(tone(240, 70, 0.28, 0.95), noise(200, 2400, 0.2))),
        "shield": (0.4, tune([69, 76, 81, 88], 0.05, 0.26, 0.3)),
        "life": (0.45, tune([72, 76, 79, 84, 88, 91], 0.06, 0.32)),
        "wave": (0.26, tune([57, 64, 69], 0.1, 0.5, 0.6)),
        "alarm": (0.42, together(*[tone(220, 330, 0.45, 0.9, attack=0.08, decay=1)] * 3, apart=0.55)),
        "won": (0.5, together(tune([60, 64, 67], 0.13, 0.4), tune([72, 76, 79, 84], 0.03, 1.4), apart=0.42)),
        "lost": (0.45, tune([64, 60, 57, 52, 45], 0.22, 0.9, 0.65)),
    }


A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR = (45, 57, 60, 64), (41, 57, 60, 65), (48, 55, 60, 64), (43, 55, 59, 62)
D_MINOR, E_MAJOR, B_FLAT = (38, 57, 62, 65), (40, 56, 59, 64), (46, 58, 62, 65)
JOURNEY = (A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR, A_MINOR, F_MAJOR, D_MINOR, E_MAJOR)
MENACE = (A_MINOR, B_FLAT, A_MINOR, E_MAJOR)
# For each chord of JOURNEY: (beat, pitch, beats held).
MELODY = (
    ((0, 76, 3), (3, 74, 1), (4, 72, 2), (6, 69, 2)),
    ((0, 72, 3), (3, 74, 1), (4, 77, 4)),
    ((0, 79, 3), (3, 77, 1), (4, 76, 2), (6, 72, 2)),
    ((0, 74, 5), (6, 71, 2)),
    ((0, 76, 2), (2, 81, 3), (5, 79, 1), (6, 76, 2)),
    ((0, 77, 3), (3, 76, 1), (4, 72, 4)),
    ((0, 74, 2), (2, 77, 2), (4, 81, 3), (7, 77, 1)),
    ((0, 76, 4), (4, 71, 2), (6, 68, 2)),
)


def track(tempo, chords, drive, melody=()):
    """Two bars to a chord. The melody plays over the last chords, and what rings past the end wraps round."""
    beat = 60 / tempo
    mixed = np.zeros((2, round(len(chords) * 8 * beat * RATE)))

    def add(sound, at, level, pan=0.0, echoes=0):
        for echo in range(echoes + 1):
            span = (round((at + 0.75 * echo) * beat * RATE) + np.arange(len(sound))) % mixed.shape[1]
            side = pan * (-1) ** echo
            mixed[:, span] += np.outer((1 - side, 1 + side), sound) * level * 0.38**echo

    for index, (root, *chord) in enumerate(chords):
        start = 8 * index
        for pitch in chord:
            for detune in (-0.07, 0.07):
                add(note(pitch + detune, 9.5 * beat, 0.55, attack=0.9, decay=1.6), start, 0.05, 8 * detune)
        for step in range(16):
            at = start + step / 2
            if drive or step % 2 == 0:
                pitch = chord[(0, 1, 2, 1, 2, 0, 2, 1)[step % 8 if drive else step // 2]] + 12
                add(note(pitch, beat * (0.5 if drive else 1.4), 0.45), at, 0.06, 0.5, echoes=2)
            if drive:
                add(note(root - 12 * (step % 4 != 3), beat / 2, 0.8, decay=2.5), at, 0.2)
                add(noise(7000, 14000, 0.05), at, 0.07 if step % 2 else 0.03, -0.3)
                if step % (2 if drive > 1 else 4) == 0 or step == 11:
                    add(tone(130, 42, 0.2), at, 0.42)
                if step % 4 == 2:
                    add(noise(900, 6000, 0.16), at, 0.16, 0.1)
        if not drive:
            add(note(root, 8 * beat, 0.3, attack=0.3, decay=1.5), start, 0.16)
    for index, phrase in enumerate(melody, len(chords) - len(melody)):
        for at, pitch, held in phrase:
            add(note(pitch, held * beat, 0.5, attack=0.03, decay=2), 8 * index + at, 0.1, -0.2, echoes=2)
    return 0.7 * mixed / np.abs(mixed).max()


def write_music(name, samples):
    with av.open(FOLDER / f"{name}.opus", "w") as file:
        stream = file.add_stream("libopus", RATE, layout="stereo")
        stream.bit_rate = 56_000
        frame = av.AudioFrame.from_ndarray(samples.astype(np.float32), format="fltp", layout="stereo")
        frame.sample_rate = RATE
        file.mux([*stream.encode(frame), *stream.encode(None)])


def main():
    for name, (level, sound) in effects().items():
        halved = signal.resample_poly(sound, 1, 2)
        samples = level * 32767 * halved / np.abs(halved).max()
        wavfile.write(FOLDER / f"{name}.wav", RATE // 2, samples.astype(np.int16))
    write_music("calm", track(84, JOURNEY, drive=0))
    write_music("battle", track(124, JOURNEY * 2, drive=1, melody=MELODY))
    write_music("boss", track(144, MENACE * 2, drive=2))


if __name__ == "__main__":
    main()
