import "./04969b2a16af/start-site.js";
