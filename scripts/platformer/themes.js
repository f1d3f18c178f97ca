// Each level's colours. A list goes from dark to light, but for the sky, which goes from the top down.
export const INK = '#2a1b33';
export const WOOD = ['#5c3a32', '#96603c', '#cf9a5a'];

export const THEMES = {
  meadow: {
    rock: ['#3d2637', '#55333d', '#7d4b43', '#a66b4e'],
    cover: ['#23694f', '#3fa34d', '#7ccf4e', '#c9ee74'],
    leaves: ['#26705a', '#3f9a58', '#78c45f'],
    blossom: ['#ff7d9c', '#ffe27a', '#ffffff'],
    water: ['#2c6fb5', '#4fa8dd', '#e2f8ff'],
    sky: ['#4b9be0', '#5cabe6', '#73bdec', '#8fd0f0', '#aee1f2', '#cdeef0', '#eaf8e6'],
    clouds: ['#c5e2f5', '#ffffff'],
    far: ['#8fb7dc', '#a5cae5', '#eef8fb'],
    middle: ['#6fb4ae', '#88c7b0'],
    near: ['#478d86', '#5aa28a'],
  },
  hollow: {
    rock: ['#1a1730', '#28244a', '#433c6e', '#66609a'],
    cover: ['#1c5866', '#238f8a', '#4fd1ae', '#b4f7d0'],
    leaves: ['#7b3596', '#c455b4', '#ff9fd0'],
    blossom: ['#5fe3ff', '#ff9fd0', '#e6fdff'],
    water: ['#b8323c', '#f9752f', '#ffe58a'],
    sky: ['#0f1226', '#121830', '#15203c', '#182a49', '#1c3656', '#214462', '#27546d'],
    far: ['#1a2f4f', '#20405e', '#4aa6bd'],
    middle: ['#162440', '#1c3150'],
    near: ['#101830', '#172340'],
  },
  summit: {
    rock: ['#29223f', '#3b3356', '#585077', '#81799c'],
    cover: ['#7f83c2', '#b9c3ec', '#eef0ff', '#ffffff'],
    leaves: ['#24405c', '#35657a', '#eef0ff'],
    blossom: ['#ff6f7d', '#b9c3ec', '#ffffff'],
    water: ['#39489a', '#6a8fdc', '#eef0ff'],
    sky: ['#2c2660', '#473277', '#6b3f88', '#9a4f8f', '#cb668c', '#f18a84', '#ffb985'],
    clouds: ['#d9748f', '#ffb3a0'],
    far: ['#84589a', '#a66ba0', '#ffd2c4'],
    middle: ['#66498c', '#7a5596'],
    near: ['#463874', '#554082'],
  },
};
