// `dist/subtend-webgl.js`, for a `<script>` tag.

import { install } from './index.js';

install();
