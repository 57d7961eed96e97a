import "./6b4a6d55ebd7/start-site.js";
