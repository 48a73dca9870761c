"""Undoes soft edges and compression, whose blends of two paints look like a third.

Halfway from grass to sea is a grey, which N2 alone would read as mountains along every coast.
"""

import numpy as np
from numpy.typing import NDArray

from stateroom.games.nationgame.maps.grid import look_up, spread
from stateroom.games.nationgame.maps.memo import Keys, Memo
from stateroom.games.nationgame.maps.paints import CERTAIN, CLOSE, LOOSE, NUMBER, Labels, Paints
from stateroom.games.nationgame.maps.picture import Packed, channels
from stateroom.games.nationgame.maps.terrain import Terrain

REACH = 10  # how far from an area its colour may bleed, in pixels

# Brightness, then hue at half weight, as compression keeps far less of it.
AS_SEEN = np.array([[0.299, 0.587, 0.114], [-0.084, -0.166, 0.25], [0.25, -0.209, -0.041]], np.float32).T

# What it costs, as a distance in colour, to explain a pixel by a paint that…
ABSENT = 20  # …has no area of its terrain nearby
UNUSED = 6  # …fills no area anywhere
UNEXPLAINED = 40
AS_IT_IS = 255


class Edges:
    def __init__(self, paints: Paints) -> None:
        self.paints, self.unmixed = paints, Memo(self._unmix)

    def sharpen(self, colours: Packed, labels: Labels) -> None:
        """Gives each doubtful pixel the paint that it most likely had."""
        if labels.min() >= CERTAIN or labels.min() == labels.max():
            return
        numbers = labels & NUMBER
        terrains = look_up(1 << self.paints.codes, numbers)
        nearby = spread(terrains * _is_solid(labels), REACH)
        is_doubtful = (terrains & nearby == 0) | (numbers >= self.paints.main) | (labels < CLOSE)
        at = np.flatnonzero(is_doubtful & (labels < CERTAIN) & (nearby > 0))
        red, green, blue = channels(colours.take(at)).T.astype(np.uint32) >> 3
        found = self.unmixed(nearby.take(at).astype(np.uint32) << 15 | blue << 10 | green << 5 | red)
        labels.put(at[found != AS_IT_IS], found[found != AS_IT_IS])

    def _unmix(self, keys: Keys) -> Labels:
        colours = ((keys[:, None] >> [0, 5, 10] & 31) * 8 + 4).astype(np.float32) @ AS_SEEN
        labels = np.empty(len(keys), np.uint8)
        for nearby in np.unique(keys >> 15):
            labels[keys >> 15 == nearby] = self._explain(colours[keys >> 15 == nearby], nearby)
        return labels

    def _explain(self, colours, nearby):
        paints=self.paints
        seen = paints.colours.astype(np.float32) @ AS_SEEN
        is_near = (nearby >> paints.codes & 1).astype(bool)
        is_main = np.arange(len(seen)) < paints.main
        has_main = np.isin(paints.codes, paints.codes[is_main])
        sides = np.flatnonzero(is_near & (is_main | ~has_main))
        thin = np.flatnonzero(~is_near)
        rows=[]
        for a in sides:
            for b in sides:
                m=(seen[a]+seen[b])/2
                rows.append((a,seen[a],m,0))
                if a<=b:
                  for k in thin:
                    grey=paints.codes[k] in (0,4,6)
                    sy=P['gy'] if grey else P['sy']; sc=P['gc'] if grey else P['sc']
                    rows.append((k,seen[k],m+(seen[k]-m)*np.array([sy,sc,sc]),P['absent']+P['grey']*grey+P['mt']*(paints.codes[k]==0)+P['unused']*(not is_main[k])+P['second']*(not is_main[k] and has_main[k])))
        who,st,en,cost=(np.array(x) for x in zip(*rows))
        W=np.array([1,P['hue'],P['hue']],np.float32);st=(st*W).astype(np.float32);en=(en*W).astype(np.float32);c=colours*W
        s1,m1=_project(c[:,:1],st[:,:1],en[:,:1]);s2,m2=_project(c[:,1:],st[:,1:],en[:,1:])
        misses=np.hypot(m1,m2)+cost+P['pure']*np.sqrt(((c[:,None]-st)**2).sum(2))
        return np.where(paints.is_lossless & (misses.min(axis=1) > P['un']), AS_IT_IS, who[misses.argmin(axis=1)]+LOOSE)

P=dict(gy=.9,sy=.7,gc=.4,sc=.3,absent=12,grey=6,mt=10,unused=4,second=10,hue=1.0,pure=.1,un=60,over=.05)

def _is_solid(labels: Labels) -> NDArray[np.bool]:
    """The middles of the squares of 3 × 3 that are all close to one paint."""
    kinds = (labels & NUMBER | CLOSE) * (labels >= CLOSE)
    across = kinds[:, 1:-1] * ((kinds[:, 1:-1] == kinds[:, :-2]) & (kinds[:, 1:-1] == kinds[:, 2:]))
    is_solid = np.zeros(labels.shape, bool)
    is_solid[1:-1, 1:-1] = (across[1:-1] > 0) & (across[1:-1] == across[:-2]) & (across[1:-1] == across[2:])
    return is_solid


def _project(colours: NDArray[np.float32], starts: NDArray[np.float32], ends: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """For each colour and each line from a start to an end: how far along it is, and how far off."""
    offsets, lines = colours.T[:, :, None] - starts.T[:, None], (ends - starts).T[:, None]
    shares = ((offsets * lines).sum(axis=0) / (1 + (lines**2).sum(axis=0))).clip(-P['over'], 1)
    return shares, np.sqrt(((offsets - shares * lines) ** 2).sum(axis=0))
